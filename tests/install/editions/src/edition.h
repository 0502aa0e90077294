enum { EDITION = 1 };
