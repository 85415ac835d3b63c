#include "store/recording_file.h"

#include "model/json/document_kind.h"
#include "model/json/recording_json.h"
#include "system/files/file_contents.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"

namespace clgauge {

bool holdsRecording(const std::filesystem::path& path) {
    // A pipe could not be read a second time.
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
        return false;
    try {
        const std::string text = readText(path, largestRecordingFile);
        // Most files are runs, which should not be parsed twice.
        if (text.find(recordingFormat) == std::string::npos)
            return false;
        const DocumentKind kind = kindOfDocument(text);
        return kind == DocumentKind::Recording || kind == DocumentKind::RecordingComparison;
    } catch (const InputError&) {
        return false;
    }
}

Recording readRecording(const std::filesystem::path& path) {
    try {
        return recordingFromJson(readText(path, largestRecordingFile));
    } catch (const InputError& error) {
        refuseFile("read", path, error.what());
    }
}

} // namespace clgauge
