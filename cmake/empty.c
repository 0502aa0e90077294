typedef int keel_empty;
