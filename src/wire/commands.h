/* Lists of commands, and their runs. */
#ifndef KEEL_WIRE_COMMANDS_H
#define KEEL_WIRE_COMMANDS_H

#include "wire/context.h"

typedef struct keel_command_list {
    keel_commands_desc desc;
    uint32_t count;
    size_t holders; /* Its channel and its runs. */
    uint64_t serial;
    keel_site site;
    bool founding;

    /* A state as it starts. While the wiring's revision is `injected_at`, it is injected too. */
    uint64_t injected_at;
    char fresh_state[];
} keel_command_list;

/* Runs are kept and used again, with their memory, so that steady use allocates nothing. */
typedef struct keel_command_run {
    keel_member member; /* Its object is the state, and its link is among the context's runs. */
    keel_command_list *list;
    uint64_t serial;         /* 0 once it has ended. */
    uint32_t index;          /* In the wiring's runs. */
    uint32_t next;           /* The command to execute next. */
    uint32_t open, retained; /* A bit for each command. */
    bool advancing;
    void *event;     /* The state follows it. */
    size_t room;     /* For both. */
    keel_arena kept; /* What the event points to, for a run that outlasts its dispatch. */
} keel_command_run;

/* With one holder, which is the caller. */
keel_command_list *keel_command_list_create(keel_wiring *wiring, const keel_commands_desc *desc,
                                            uint32_t count, keel_site site);

/* Takes the channel's commands from it, and returns whether it had any. */
bool keel_commands_unbind(keel_wiring *wiring, keel_channel *channel);

/* Adds a run to the wiring's, neither living nor spare. */
keel_command_run *keel_run_create(keel_wiring *wiring);

/* Sets up one that is not in use for a list, with room for its event and state. */
void keel_run_prepare(keel_command_run *run, keel_context *context, keel_command_list *list);

void keel_run_begin(keel_context *context, keel_channel *channel, const void *event);

/* The member of the living run whose state this is, or NULL. */
keel_member *keel_run_with_state(const keel_wiring *wiring, const void *state);

/* Cancels the context's runs for an event, or with NULL for all. Returns how many. */
size_t keel_runs_cancel(keel_context *context, const keel_type *event);

/* Ends every run with no callback. */
void keel_runs_abandon(keel_wiring *wiring);

void keel_runs_free(keel_wiring *wiring);

#endif
