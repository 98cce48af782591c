#!/usr/bin/env bash
# installed_example.sh SOURCE BUILD: builds the manual's example against the installed package, and runs it.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

block() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$2"
}
block cmake "$1/resources/docs/library.md" >"$work/CMakeLists.txt"
block cpp "$1/resources/docs/library.md" >"$work/main.cpp"

cmake --install "$2" --prefix "$work/installed" --component library >/dev/null
cmake -S "$work" -B "$work/build" -G Ninja -DCMAKE_PREFIX_PATH="$work/installed" --log-level=WARNING
cmake --build "$work/build"
[[ $("$work/build/example" "$1/resources/samples/iris.arff") == Iris-setosa ]]
