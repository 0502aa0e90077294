/* sin(t*speed+phase)*amp for 100,000 instances: a whole tick of as many nodes, each with that as a
 * symbol, against LuaJIT's loop over C arrays of the same numbers. The two take turns. */
#include "bench.h"

#include "app/app.h"

#include <lauxlib.h>
#include <lualib.h>
#include <math.h>

enum { INSTANCES = 100000, ROUNDS = 5, RUNS = 20 };
enum { SPEED, PHASE, AMP, Y, COLUMNS };

static const char *const NAMES[COLUMNS] = {"speed", "phase", "amp", "y"};

static const char LOOP[] =
    "local ffi, sin = require 'ffi', math.sin\n"
    "local function floats(address) return ffi.cast('float *', address) end\n"
    "local a, b, c, d, count = ...\n"
    "local speed, phase, amp, y = floats(a), floats(b), floats(c), floats(d)\n"
    "return function(t)\n"
    "    for i = 0, count - 1 do y[i] = sin(t * speed[i] + phase[i]) * amp[i] end\n"
    "end";

typedef struct {
    keel_world *world;
    uint64_t tick;
    lua_State *lua; /* Its stack holds the loop. */
    float columns[COLUMNS][INSTANCES];
} contest;

static double t_now(const contest *both) { return 10 + (double)both->tick / 60; }

static void run_keel(void *state, int run) {
    (void)run;
    contest *both = state;
    both->tick++;
    keel_world_tick(both->world, (keel_world_clock){both->tick, (double)both->tick / 60, 1 / 60.0});
}

static void run_lua(void *state, int run) {
    (void)run;
    const contest *both = state;
    lua_pushvalue(both->lua, 1);
    lua_pushnumber(both->lua, t_now(both));
    lua_call(both->lua, 1, 0);
}

static void open_lua(contest *both) {
    both->lua = luaL_newstate();
    luaL_openlibs(both->lua);
    BENCH_CHECK(luaL_loadstring(both->lua, LOOP) == 0);
    for (int i = 0; i < COLUMNS; i++) lua_pushlightuserdata(both->lua, both->columns[i]);
    lua_pushinteger(both->lua, INSTANCES);
    lua_call(both->lua, COLUMNS + 1, 1);
}

static void visit_nodes(contest *both, void (*visit)(contest *, int, const double *symbols)) {
    const keel_tree *tree = keel_world_tree(both->world);
    keel_node node = keel_scope_first_child(tree, keel_world_scene(both->world));
    for (int i = 0; i < INSTANCES; i++, node = keel_scope_next_sibling(tree, node)) {
        double symbols[COLUMNS];
        for (int column = 0; column < COLUMNS; column++)
            symbols[column] = keel_scope_get(tree, node, NAMES[column], keel_number(NAN)).number;
        visit(both, i, symbols);
    }
}

static void copy_inputs(contest *both, int index, const double *symbols) {
    for (int column = 0; column < Y; column++)
        both->columns[column][index] = (float)symbols[column];
}

static void check_results(contest *both, int index, const double *symbols) {
    double exact = sin(t_now(both) * symbols[SPEED] + symbols[PHASE]) * symbols[AMP];
    BENCH_CHECK(fabs(symbols[Y] - exact) < 1e-9);
    BENCH_CHECK(fabs(both->columns[Y][index] - exact) < 2e-5);
}

static void keep_better(bench_times *kept, bench_times times) {
    kept->best = fmin(kept->best, times.best * 1e6 / INSTANCES);
    kept->median = fmin(kept->median, times.median * 1e6 / INSTANCES);
}

int main(void) {
    static contest both;
    keel_app *app = keel_app_create(&(keel_app_desc){
        .project = KEEL_CHECKOUT "/bench/expression", .renderer = "null", .threads = 1});
    BENCH_CHECK(app);
    both.world = keel_app_world(app);
    visit_nodes(&both, copy_inputs);
    open_lua(&both);

    bench_times keel = bench_once(INFINITY), lua = keel;
    for (int round = 0; round < ROUNDS; round++) {
        keep_better(&keel, bench_time(run_keel, &both, RUNS));
        keep_better(&lua, bench_time(run_lua, &both, RUNS));
    }
    visit_nodes(&both, check_results);
    bench_print("keel", keel, "ns");
    bench_print("luajit", lua, "ns");
    lua_close(both.lua);
    keel_app_destroy(app);
    return 0;
}
