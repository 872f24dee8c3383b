#!/bin/sh
# Remakes these fixtures, from the repository's root. It needs what bench/figures/charts.ts does.
set -e
all=$(mktemp -d)
npx tsx bench/figures/charts.ts "$all" --each 12 --seed 4
for name in matplotlib-4-0 matplotlib-4-1 matplotlib-4-11 gnuplot-4-5 gnuplot-4-2 gnuplot-4-3 gnuplot-4-6 libreoffice-4-5 libreoffice-4-7 libreoffice-4-9; do
  cp "$all/$name.pdf" "$all/$name.csv" test/figures/charts
done
rm -r "$all"
