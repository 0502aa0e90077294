/* A dispatch beside a bare loop over function pointers, and an injected command beside a listener.
 * The four are timed in turn, so that a busy machine slows them alike. */
#include "bench.h"

#include <keel/wire.h>

enum { LISTENERS = 10, EVENTS = 200000, RUNS = 5, ROUNDS = 9 };

typedef struct {
    long total;
} Tally;
KEEL_TYPE(Tally, KEEL_FIELD(total));

typedef struct {
    int value;
} Hit;
KEEL_TYPE(Hit, KEEL_FIELD(value));

typedef struct {
    Tally *tally;
} Scoring;
KEEL_TYPE(Scoring, KEEL_INJECT(tally, Tally));

static void on_hit(keel_context *context, void *self, const void *event) {
    (void)context;
    ((Tally *)self)->total += ((const Hit *)event)->value;
}

static void score_hit(keel_context *context, void *self, const void *event) {
    on_hit(context, ((Scoring *)self)->tally, event);
}

typedef struct {
    const char *name;
    void (*work)(void *subject, int run);
    int listeners; /* With none, it has a command. */
    keel_context *context;
    Tally *tallies[LISTENERS];
    struct {
        keel_event_fn *call;
        void *self;
    } bare[LISTENERS];
    bench_times times;
} subject;

__attribute__((noinline)) static void call_each(const subject *s, int count, const Hit *hit) {
    for (int i = 0; i < count; i++) s->bare[i].call(NULL, s->bare[i].self, hit);
}

static void loop_barely(void *state, int run) {
    (void)run;
    const subject *s = state;
    const Hit hit = {1};
    for (int i = 0; i < EVENTS; i++) call_each(s, s->listeners, &hit);
}

static void dispatch(void *state, int run) {
    (void)run;
    keel_context *context = ((subject *)state)->context;
    for (int i = 0; i < EVENTS; i++) KEEL_DISPATCH(context, Hit, .value = 1);
}

static void prepare(subject *s) {
    s->context = keel_context_create(NULL);
    keel_bind(s->context, &(keel_bind_desc){.type = KEEL_TYPE_OF(Tally), .factory = s->listeners});
    for (int i = 0; i < s->listeners; i++) {
        s->bare[i].call = on_hit;
        s->bare[i].self = s->tallies[i] = keel_get(s->context, KEEL_TYPE_OF(Tally));
        keel_listen(s->context, KEEL_TYPE_OF(Hit), on_hit, s->tallies[i]);
    }
    if (!s->listeners) {
        s->tallies[0] = keel_get(s->context, KEEL_TYPE_OF(Tally));
        keel_bind_commands(s->context, &(keel_commands_desc){.event = KEEL_TYPE_OF(Hit),
                                                             .state = KEEL_TYPE_OF(Scoring),
                                                             .commands = {score_hit}});
    }
    BENCH_CHECK(keel_context_start(s->context));
}

int main(void) {
    enum { BARE, TEN, ONE, COMMAND, SUBJECTS };
    subject subjects[SUBJECTS] = {
        [BARE] = {.name = "10 function pointers", .work = loop_barely, .listeners = LISTENERS},
        [TEN] = {.name = "a dispatch to 10 listeners", .work = dispatch, .listeners = LISTENERS},
        [ONE] = {.name = "a dispatch to 1 listener", .work = dispatch, .listeners = 1},
        [COMMAND] = {.name = "an event to an injected command", .work = dispatch}};
    for (int i = 0; i < SUBJECTS; i++) prepare(&subjects[i]);
    for (int turn = 0; turn < ROUNDS * SUBJECTS; turn++) {
        subject *s = &subjects[turn % SUBJECTS];
        bench_times times = bench_time(s->work, s, RUNS);
        if (turn < SUBJECTS || times.best < s->times.best) s->times = times;
    }
    for (subject *s = subjects; s < subjects + SUBJECTS; s++) {
        for (int i = 0; i < LISTENERS && s->tallies[i]; i++)
            BENCH_CHECK(s->tallies[i]->total == (long)ROUNDS * (RUNS + 1) * EVENTS);
        bench_times each = {s->times.best * 1e6 / EVENTS, s->times.median * 1e6 / EVENTS};
        bench_print(s->name, each, "ns");
        keel_context_destroy(s->context);
    }
    bool met = bench_at_most("10 listeners / function pointers",
                             subjects[TEN].times.best / subjects[BARE].times.best, 2.5);
    met &= bench_at_most("a command / 1 listener",
                         subjects[COMMAND].times.best / subjects[ONE].times.best, 10);
    return !met;
}
