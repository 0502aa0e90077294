# Puts all of some static libraries in a program, and exports what they have made public.
function(keel_export_archives target)
    set_target_properties(${target} PROPERTIES ENABLE_EXPORTS ON)
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
    target_link_options(${target} PRIVATE LINKER:--whole-archive ${files} LINKER:--no-whole-archive)
endfunction()

# keel_export_api(TARGET)
# Lets the code that a program loads call all of Keel's public API, whether the program does or not.
# A shared Keel has it all already.
function(keel_export_api target)
    get_target_property(archives Keel::keel KEEL_ARCHIVES)
    if(archives)
        keel_export_archives(${target} ${archives})
    endif()
endfunction()
