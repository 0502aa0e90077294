/* These names are in saved games, so none may change. */
#include "wire/state/record.h"

KEEL_TYPE(keel_key_record, KEEL_FIELD(type), KEEL_FIELD(named));

KEEL_TYPE(keel_bond_record, KEEL_FIELD_AS(key, keel_key_record),
          KEEL_FIELD_AS(same_as, keel_key_record), KEEL_FIELD(to), KEEL_FIELD(factory),
          KEEL_FIELD(is_value), KEEL_FIELD(not_injected), KEEL_FIELD(lies_in),
          KEEL_FIELD(construct), KEEL_FIELD(on_destroy), KEEL_FIELD(on_restore),
          KEEL_LIST_AS(arguments, keel_key_record), KEEL_LIST(post_construct));

KEEL_TYPE(keel_mediation_record, KEEL_FIELD(view), KEEL_FIELD(type), KEEL_FIELD(pre_register),
          KEEL_FIELD(on_register), KEEL_FIELD(on_enable), KEEL_FIELD(on_disable),
          KEEL_FIELD(on_remove), KEEL_FIELD(on_release), KEEL_FIELD(on_restore));

KEEL_TYPE(keel_commands_record, KEEL_FIELD(event), KEEL_FIELD(state), KEEL_LIST(commands),
          KEEL_FIELD(in_sequence), KEEL_FIELD(once), KEEL_FIELD(on_fail), KEEL_FIELD(on_cancel));

KEEL_TYPE(keel_context_record, KEEL_FIELD(parent), KEEL_FIELD(scope), KEEL_FIELD(of_host),
          KEEL_FIELD(of_founder), KEEL_FIELD(started), KEEL_LIST(gone),
          KEEL_LIST_AS(bonds, keel_bond_record), KEEL_LIST_AS(mediations, keel_mediation_record),
          KEEL_LIST_AS(commands, keel_commands_record), KEEL_LIST(bridges));

KEEL_ENUM(keel_stored_role, "context", "shared", "product", "view", "mediator", "run");

KEEL_TYPE(keel_member_record, KEEL_FIELD_AS(role, keel_stored_role), KEEL_FIELD(type),
          KEEL_FIELD(context), KEEL_FIELD(holder), KEEL_FIELD(object),
          KEEL_FIELD_AS(key, keel_key_record), KEEL_FIELD(unused), KEEL_FIELD(scope),
          KEEL_FIELD(serial), KEEL_FIELD(disabled));

KEEL_TYPE(keel_listener_record, KEEL_FIELD(event), KEEL_FIELD(function), KEEL_FIELD(hears),
          KEEL_FIELD(context), KEEL_FIELD(owner), KEEL_FIELD(once));

KEEL_TYPE(keel_run_record, KEEL_FIELD_AS(list, keel_commands_record), KEEL_FIELD(member),
          KEEL_FIELD(event), KEEL_FIELD(index), KEEL_FIELD(next), KEEL_FIELD(open),
          KEEL_FIELD(retained), KEEL_FIELD(serial), KEEL_FIELD(founding));

KEEL_TYPE(keel_wiring_record, KEEL_FIELD(serial), KEEL_LIST_AS(contexts, keel_context_record),
          KEEL_LIST_AS(members, keel_member_record), KEEL_LIST_AS(listeners, keel_listener_record),
          KEEL_LIST_AS(runs, keel_run_record), KEEL_LIST(spare_runs));
