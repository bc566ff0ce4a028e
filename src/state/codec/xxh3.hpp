#pragma once

// xxHash, compiled into the hashes and checksums that use it.

#define XXH_INLINE_ALL
#include <xxhash.h>

#if XXH_VERSION_NUMBER < 800
#error                                                                                                                 \
    "Takt needs xxHash 0.8 or later. The XXH3 of earlier versions gives other hashes, so saves and replays would not open."
#endif
