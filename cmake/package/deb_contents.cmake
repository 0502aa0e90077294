# CPack runs this on the staged files, to make them as Debian has them.
cmake_policy(VERSION 3.22)
set(usr ${CPACK_TEMPORARY_INSTALL_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(doc ${usr}/share/doc/keel)

# Saved games name functions by the symbol table, so only the debug information goes.
file(GLOB_RECURSE code ${usr}/bin/keel ${usr}/*.a ${usr}/*.so.${CPACK_PACKAGE_VERSION})
execute_process(COMMAND ${CPACK_KEEL_STRIP} --strip-debug --keep-file-symbols
                        --enable-deterministic-archives ${code} COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${usr}/share/lintian/overrides/keel
     "# Saved games name functions by the symbol table.\n"
     "keel: unstripped-binary-or-object\n"
     "# CPack calls ldconfig from scripts.\n"
     "keel: lacks-ldconfig-trigger\n"
     "keel: maintscript-calls-ldconfig\n"
     "# One package has the command, the libraries and their headers.\n"
     "keel: package-name-doesnt-match-sonames\n"
     "keel: link-to-shared-library-in-wrong-package\n")

file(READ ${doc}/LICENSE licence)
file(READ ${doc}/LICENSE-font font_licence)
file(WRITE ${doc}/copyright "${licence}\nKeel has a font built in, under these terms:\n\n"
                            "${font_licence}")
file(REMOVE ${doc}/LICENSE ${doc}/LICENSE-font)

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "keel (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * Version ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
execute_process(COMMAND gzip -9n ${doc}/changelog ${usr}/share/man/man1/keel.1
                COMMAND_ERROR_IS_FATAL ANY)
