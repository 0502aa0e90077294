# The default font, which is built into the engine from a package's files. A shipped game's note
# carries its licence.
set(font_folders /usr/share/fonts/truetype/lato /usr/share/fonts/lato /usr/share/fonts/TTF)
find_file(KEEL_FONT Lato-Semibold.ttf PATHS ${font_folders} REQUIRED DOC "The default font")
find_file(KEEL_BOLD_FONT Lato-Black.ttf PATHS ${font_folders} REQUIRED DOC "Its bold face")
find_file(KEEL_FONT_LICENCE copyright PATHS /usr/share/doc/fonts-lato NO_DEFAULT_PATH REQUIRED
          DOC "Its licence, as text")
set_source_files_properties(src/kit/interface/default_font.c PROPERTIES
    OBJECT_DEPENDS "${KEEL_FONT};${KEEL_BOLD_FONT};${KEEL_FONT_LICENCE}"
    COMPILE_DEFINITIONS "KEEL_FONT=\"${KEEL_FONT}\";KEEL_BOLD_FONT=\"${KEEL_BOLD_FONT}\";\
KEEL_FONT_LICENCE=\"${KEEL_FONT_LICENCE}\"")
