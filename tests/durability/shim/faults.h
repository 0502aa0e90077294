/* How a program shows that it met its fault. */
#ifndef KEEL_TESTS_DURABILITY_SHIM_FAULTS_H
#define KEEL_TESTS_DURABILITY_SHIM_FAULTS_H

#define FAULT_MARK "(fault)\n" /* On standard error. */

enum { FAULT_KILLED = 137 };

#endif
