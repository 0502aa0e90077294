/* Whole numbers of any size in reflected memory. */
#ifndef KEEL_REFLECT_INTEGER_H
#define KEEL_REFLECT_INTEGER_H

#include <keel/reflect.h>

static inline bool keel_type_is_integer(const keel_type *type) {
    return type->form == KEEL_FORM_SIGNED || type->form == KEEL_FORM_UNSIGNED;
}

static inline void keel_integer_store(void *at, size_t size, uint64_t bits) {
    switch (size) {
    case 1: *(uint8_t *)at = (uint8_t)bits; break;
    case 2: *(uint16_t *)at = (uint16_t)bits; break;
    case 4: *(uint32_t *)at = (uint32_t)bits; break;
    default: *(uint64_t *)at = bits; break;
    }
}

#endif
