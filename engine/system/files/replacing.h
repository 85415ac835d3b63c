#pragma once

#include "model/json/document_kind.h"

#include <filesystem>

// What an output may take the place of.
namespace clgauge {

/// Whether writing one would replace the other, however they are spelt or linked. Neither need exist.
bool sameFile(const std::filesystem::path& one, const std::filesystem::path& other);

/// Whether there is a file with something in it.
bool holdsAnything(const std::filesystem::path& path);

/// Throws InputError if the path cannot be written, or holds a document of another kind than this.
void checkReplaceable(const std::filesystem::path& path, DocumentKind kind);

} // namespace clgauge
