#pragma once

#include "core/classroom/narration.h"
#include "core/classroom/pseudocode.h"

#include <QPalette>
#include <QString>

#include <optional>

namespace coppice {

// The parts of a step as rich text, for the window and the handout. Users' text is escaped.

enum class TableWidth : std::uint8_t { Full, AsNeeded };
QString tableHtml(const StepTable &table, const QPalette &palette, TableWidth width = TableWidth::Full);
QString boardHtml(std::span<const BoardLine> board, const QPalette &palette);

/// With the line for this cue lit, if there is one.
QString codeHtml(std::span<const CodeLine> code, std::optional<Cue> lit, const QPalette &palette);

} // namespace coppice
