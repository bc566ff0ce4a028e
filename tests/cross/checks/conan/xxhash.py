"""Stands in for Conan's own package of xxHash, with this machine's header."""

from conan import ConanFile
from conan.tools.files import copy


class Xxhash(ConanFile):  # type: ignore[misc]  # Conan has no type hints.
    name = "xxhash"
    version = "0.8.1"
    package_type = "header-library"

    def package(self) -> None:
        copy(self, "xxhash.h", "/usr/include", f"{self.package_folder}/include")
