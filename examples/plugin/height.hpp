#pragma once

#include <takt/base/describe.hpp>

struct height {
    int metres;
};
TAKT_DESCRIBE(height, metres); // the name by which host and plugin know that they mean one type
