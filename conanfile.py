"""Takt for Conan 2: `conan create .`. Users link the same targets as with the installed CMake package."""

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout

# What each option needs.
REQUIREMENTS = {
    "state": ["xxhash/[>=0.8.0 <1]"],
    "assets": ["nlohmann_json/[>=3.9 <4]", "pugixml/[>=1.11 <2]"],
    "net": ["xxhash/[>=0.8.0 <1]", "zstd/[>=1.5 <2]", "libsodium/[>=1.0.18 <2]", "enet/[>=1.3.17 <2]"],
}


class Takt(ConanFile):  # type: ignore[misc]  # Conan has no type hints.
    name = "takt"
    version = "0.1.0"
    description = "A deterministic, parallel, rewindable core for games and simulators"
    license = "MIT"
    package_type = "library"
    settings = "os", "arch", "compiler", "build_type"
    options = {name: [True, False] for name in ("shared", *REQUIREMENTS)}
    default_options = {"shared": False, "state": True, "assets": False, "net": False}
    exports_sources = "CMakeLists.txt", "LICENSE", "cmake/*", "debuggers/*", "include/*", "src/*"

    def requirements(self) -> None:
        chosen = [needs for option, needs in REQUIREMENTS.items() if getattr(self.options, option)]
        for reference in sorted({reference for needs in chosen for reference in needs}):
            self.requires(reference)

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        CMakeDeps(self).generate()
        toolchain = CMakeToolchain(self)
        for part in ("TESTS", "EXAMPLES", "APPS", "BENCHMARKS"):
            toolchain.cache_variables[f"TAKT_BUILD_{part}"] = False
        # Only what Conan provides counts, so that the package does not depend on what the machine has installed.
        roots = [self.generators_folder, *(each.package_folder for each in self.dependencies.host.values())]
        toolchain.variables["CMAKE_FIND_ROOT_PATH"] = ";".join(roots).replace("\\", "/")
        for kind in ("PACKAGE", "INCLUDE", "LIBRARY"):
            toolchain.variables[f"CMAKE_FIND_ROOT_PATH_MODE_{kind}"] = "ONLY"
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        # Takt's own CMake package carries the options that keep floats exact, so users get that one.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/takt"]
