#pragma once

#include "core/classroom/narration.h"

namespace coppice {

/// "4/6"
std::string coverageText(Coverage coverage);

/// Fills in the text, the candidates and the question for a rule's next term. `terms` are those that it has.
void narrateTerm(Narration &told, const TermAdded &step, const RuleStarted &start,
                 std::span<const Term> terms, const Dataset &data, const Task &task);

} // namespace coppice
