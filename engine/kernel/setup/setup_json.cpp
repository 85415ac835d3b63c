#include "kernel/setup/setup_json.h"

#include "kernel/setup/argument_text.h"
#include "model/json/document_kind.h"
#include "model/json/json_fields.h"
#include "model/json/json_typed.h"
#include "model/json/run_json.h"
#include "text/input_error.h"

#include <fmt/core.h>

namespace clgauge {

constexpr int kernelSetupVersion = 1;

std::string toJson(const KernelSetup& setup) {
    json::Writer writer{{{"format", kernelSetupFormat}, {"version", kernelSetupVersion}}};
    json::fields(writer, const_cast<KernelSetup&>(setup));
    return json::dump(writer.object, 2) + "\n";
}

KernelSetup kernelSetupFromJson(std::string_view text) {
    const json::Json document = json::parse(text);
    const auto hasFormat = [&](std::string_view format) {
        return document.is_object() && document.contains("format") &&
               document["format"] == json::Json(format);
    };
    if (hasFormat(runFormat))
        throw InputError("it is a saved run, whose source is never built; \"clgauge report\" shows it");
    if (!hasFormat(kernelSetupFormat))
        throw InputError(fmt::format("it is JSON, but not a kernel set-up: its \"format\" is not \"{}\"",
                                     kernelSetupFormat));
    try {
        int version = 0;
        json::Reader{document}.required("version", version);
        if (version != kernelSetupVersion)
            throw InputError(fmt::format("it has format version {}, and this clgauge reads version {}",
                                         version, kernelSetupVersion));
        KernelSetup setup;
        json::decodeStrictly(document, setup, {"format", "version"});
        // Older set-ups have parameters by PoCL's names for them.
        for (KernelArgument& argument : setup.arguments)
            argument = {withOwnNames(argument.name), withOwnNames(argument.value)};
        for (std::string* work : {&setup.flops, &setup.operations, &setup.bytes})
            *work = withOwnNames(*work);
        return setup;
    } catch (const json::Mismatch& mismatch) {
        throw InputError(fmt::format("the field {} {}", mismatch.path, mismatch.problem));
    }
}

} // namespace clgauge
