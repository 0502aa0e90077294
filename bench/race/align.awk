# Prints a Markdown table in straight columns, for a terminal.

BEGIN { FS = " *[|] *" }

!/^[|]-/ {
    rows++
    columns = NF - 1
    for (i = 2; i <= columns; i++) {
        cells[rows, i] = $i
        if (length($i) > widths[i]) widths[i] = length($i)
    }
}

END {
    for (row = 1; row <= rows; row++) {
        for (i = 2; i < columns; i++) printf "%-" (widths[i] + 2) "s", cells[row, i]
        print cells[row, columns]
    }
}
