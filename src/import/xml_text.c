/* Expat knows only Latin-1 beside Unicode, and Assimp only UTF-8. */
#include "import/xml_text.h"

#include "base/encoding.h"
#include "base/memory.h"

#include <expat.h>

enum { LONGEST_DECLARATION = 256 };

static void on_declaration(void *user, const char *version, const char *charset, int standalone) {
    (void)version;
    (void)standalone;
    /* Its declaration could be read as UTF-8, so it is in no wider form, whatever it says. */
    if (charset && !keel_starts_with(charset, "UTF") && !keel_starts_with(charset, "utf"))
        keel_text_add(user, charset);
}

static keel_text declared_charset(keel_text text) {
    keel_text charset = {0};
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser) return charset;
    XML_SetUserData(parser, &charset);
    XML_SetXmlDeclHandler(parser, on_declaration);
    XML_Parse(parser, text.bytes, (int)KEEL_MIN(text.size, LONGEST_DECLARATION), false);
    XML_ParserFree(parser);
    return charset;
}

keel_text keel_xml_decode(const void *bytes, size_t size) {
    keel_encoding encoding;
    keel_text text = keel_text_decode(bytes, size, &encoding), converted = {0};
    keel_text charset = encoding.mark ? (keel_text){0} : declared_charset(text);
    if (charset.size && keel_text_add_decoded(&converted, charset.bytes, text.bytes, text.size)) {
        keel_text_free(&text);
        text = converted;
    }
    keel_text_free(&charset);
    return text;
}
