# table.awk FIGURES ROWS: prints the rows in Markdown, each with the best of its figures, which are
# lines of `NAME|VALUE|UNIT`. Exits with 1 if a target is missed or a figure is lacking.

BEGIN {
    FS = " *[|] *"
    print "| Work | Keel | Against | Its figure | Ratio | Target | |"
    print "|---|---|---|---|---|---|---|"
}

# Three significant digits, and never an exponent.
function rounded(value,    places, shifted) {
    for (shifted = value; shifted > 0 && shifted < 100; shifted *= 10) places++
    return sprintf("%." (places + 0) "f", value)
}

function cell(figure) {
    return figure in best ? rounded(best[figure]) " " unit[figure] : ""
}

function meets(ratio, target,    limit) {
    limit = target
    sub(/.* /, "", limit)
    limit += 0
    if (target ~ /^at least /) return ratio >= limit
    return target ~ /^at most / ? ratio <= limit : ratio < limit
}

FILENAME == ARGV[1] {
    if ($2 > 0 && (!($1 in best) || $2 < best[$1])) best[$1] = $2 + 0
    unit[$1] = $3
    sub("/frame", "", unit[$1])
    next
}

{
    work = $2; ours = $3; against = $4; theirs = $5; target = $6
    shown = ""
    if (!(ours in best) || (theirs && !(theirs in best))) {
        verdict = "NOT MEASURED"
    } else {
        ratio = theirs ? best[ours] / best[theirs] : best[ours]
        if (target ~ /^at least /) ratio = 1 / ratio
        if (theirs) shown = rounded(ratio)
        verdict = meets(ratio, target) ? "met" : "MISSED"
    }
    if (verdict != "met") failed = 1
    printf "| %s | %s | %s | %s | %s | %s | %s |\n", work, cell(ours), against, cell(theirs), shown,
           target, verdict
}

END { exit failed }
