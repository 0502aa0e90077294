/* The build puts this first in each of Keel's own files. In a program that has a game linked in,
 * the symbol table then tells whose each static function is. See src/base/code_image.c. */
static const char keel_engine_mark __attribute__((used)) = 0;
