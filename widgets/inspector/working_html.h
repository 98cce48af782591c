#pragma once

#include "core/split/ranking.h"

#include <QPalette>
#include <QString>

namespace coppice {

/// A ranked split's contingency table, its arithmetic and any objection to it, as rich text.
QString workingHtml(const RankedSplit &ranked, const SplitRanking &ranking, const Schema &schema,
                    const QPalette &palette);

} // namespace coppice
