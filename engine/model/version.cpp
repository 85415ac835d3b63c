#include "model/version.h"

namespace clgauge {

std::string_view version() {
    return CLGAUGE_VERSION;
}

} // namespace clgauge
