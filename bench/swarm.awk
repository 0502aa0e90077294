# Turns lines of `WHO MOTION MILLISECONDS` into Swarm's table. Exits with 1 if a target is missed.

function cell(who, motion) {
    return (who, motion) in best ? sprintf("%.4f", best[who, motion]) : "-"
}

function row(title, motion) {
    printf "%-22s %10s %10s %10s\n", title, cell("keel", motion), cell("ogre", motion),
           cell("floor", motion)
}

function verdict(met) {
    if (!met) missed = 1
    return met ? "met" : "MISSED"
}

!(($1, $2) in best) || $3 < best[$1, $2] { best[$1, $2] = $3 }

END {
    print "\nSwarm, 100,000 cubes: best CPU ms per frame, engine only"
    printf "%-22s %10s %10s %10s\n", "", "Keel", "OGRE hw", "floor"
    row("moving", "moving")
    row("still", "still")
    row("between two ticks", "between")

    moving = best["keel", "moving"]
    lead = best["ogre", "moving"] / moving
    rest = best["keel", "still"] / moving
    printf "\n%-22s %10.2f  (at least 5: %s)\n", "OGRE / Keel, moving", lead, verdict(lead >= 5)
    printf "%-22s %10.3f  (under 0.1: %s)\n", "Keel, still / moving", rest, verdict(rest < 0.1)
    printf "%-22s %10.2f\n", "Keel / floor, moving", moving / best["floor", "moving"]
    exit missed
}
