# Writes TABLE, a C file that defines keel_page_files as the FILES of FOLDER.
cmake_minimum_required(VERSION 3.22)
foreach(file IN LISTS FILES)
    file(RELATIVE_PATH path ${FOLDER} ${file})
    file(SIZE ${file} size)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND rows "{\"${path}\", \"${bytes}\", ${size}},\n")
endforeach()
file(WRITE ${TABLE}
     "#include \"editor/http/page.h\"\nconst keel_page_file keel_page_files[] = {\n${rows}{0}};\n")
