#pragma once

#include "core/io/source_text.h"
#include "core/io/table_source.h"

#include <memory>

namespace coppice {

/// Whether the first thing after any comments is one of ARFF's declarations.
bool looksLikeArff(const SourceText &text);

std::unique_ptr<TableSource> openArff(SourceText text);

} // namespace coppice
