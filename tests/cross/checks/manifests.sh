# shellcheck shell=bash
# The files for tools that do not run here are at least well formed, and agree with the project.
# shellcheck source=tools/toolchains.sh
source "${root:?}/tools/toolchains.sh"
conda_tools actionlint actionlint=1.7
"$toolchains/actionlint/bin/actionlint" "$root"/.github/workflows/*.yml

conda_tools vcpkg vcpkg
cp "$root/vcpkg.json" .
touch .vcpkg-root
VCPKG_ROOT=$PWD VCPKG_DISABLE_METRICS=1 "$toolchains/vcpkg/bin/vcpkg" format-manifest vcpkg.json
diff vcpkg.json "$root/vcpkg.json"

version=$(sed -nE 's/^project\(takt VERSION ([0-9.]+).*/\1/p' "$root/CMakeLists.txt")
grep -F "\"version\": \"$version\"" "$root/vcpkg.json"
grep -F "version = \"$version\"" "$root/conanfile.py"

python3 -c 'import sys, xml.etree.ElementTree as tree; tree.parse(sys.argv[1])' "$root/debuggers/takt.natvis"
grep -oP '(-&gt;|[a-z_]\.|::)\K[a-z_]+' "$root/debuggers/takt.natvis" | sort -u | grep -vxE 'com|microsoft' | while read -r name; do
    grep -rqw "$name" "$root/include" "$root/src/ecs" || { echo "takt.natvis names $name, which Takt lacks"; exit 1; }
done
