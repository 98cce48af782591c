#pragma once

#include "core/split/ranking.h"
#include "core/split/working.h"

#include <QPalette>
#include <QString>

namespace coppice {

/// Lines of arithmetic as a table of rich text.
QString workingHtml(std::span<const WorkingLine> lines, const QPalette &palette);

/// A ranked split's contingency table, its arithmetic and any objection to it, as rich text.
QString workingHtml(const RankedSplit &ranked, const SplitRanking &ranking, const Schema &schema,
                    const QPalette &palette);

} // namespace coppice
