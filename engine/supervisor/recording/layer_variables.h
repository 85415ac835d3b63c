#pragma once

#include "supervisor/recording/recorded_program.h"

#include <filesystem>
#include <map>
#include <string>

namespace clgauge {

struct LayerLoading {
    std::map<std::string, std::string> variables; ///< The request's, and those that load the layer.
    std::string whyUnseen;                        ///< What to say if no process loads it.
};

/// Works out how this system gets the layer into a program. May add to the folder `logs`. Throws InputError
/// where the layer is missing.
LayerLoading planLayerLoading(const ProgramRequest& request, const std::filesystem::path& logs);

} // namespace clgauge
