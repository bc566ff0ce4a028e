#include "check.h"

int main(void) {
    CHECK(strcmp(takt_error_message(), "") == 0);
    test_worlds();
    test_systems();
    test_mistakes();
    return 0;
}
