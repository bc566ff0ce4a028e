#include "check.hpp"

int main(int count, char** arguments) {
    if (count != 2) return 2;
    check::kept_folder = arguments[1];
    for (const check::test& test : check::tests()) {
        std::printf("%s\n", test.name);
        std::fflush(stdout);
        test.run();
    }
    return check::failures == 0 && !check::tests().empty() ? 0 : 1;
}
