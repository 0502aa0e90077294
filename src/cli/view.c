#include "cli/cli.h"

static int view(keel_call *call) {
    if (keel_call_option(call, "--scene"))
        return keel_call_refuse(call, "view shows a model, so it takes no --scene");
    keel_app_desc desc = {0};
    if (!keel_call_locate(call, call->words.items[0], &desc.project, &desc.model))
        return KEEL_EXIT_MISTAKE;
    return keel_run_app(call, keel_with_tools(desc));
}

const keel_command keel_view_command = {.name = "view",
                                        .usage = "FILE [options]",
                                        .summary =
                                            "Shows one model.\nDrag to turn round it, drag with "
                                            "the right button to slide, and scroll to zoom.",
                                        .least_words = 1,
                                        .most_words = 1,
                                        .options = keel_run_options,
                                        .run = view};
