#include "support/property_check.h"

namespace clgauge::test {

void seedProperties() {
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1 max_success=200");
}

} // namespace clgauge::test
