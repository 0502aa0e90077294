/* An XML file as UTF-8. */
#ifndef KEEL_IMPORT_XML_TEXT_H
#define KEEL_IMPORT_XML_TEXT_H

#include "base/text.h"

/* Goes by the byte-order mark, or else by the encoding that the file declares. The declaration
 * stays, so a parser must be told that the text is UTF-8. The caller frees it. */
keel_text keel_xml_decode(const void *bytes, size_t size);

/* The value of one of the attributes that expat lists. */
static inline const char *keel_xml_attribute(const char **attributes, const char *name,
                                             const char *otherwise) {
    for (; *attributes; attributes += 2)
        if (keel_same(*attributes, name)) return attributes[1];
    return otherwise;
}

#endif
