#pragma once

#include "core/classroom/replay.h"
#include "core/export/text_table.h"
#include "core/split/working.h"

#include <optional>

namespace coppice {

/// A table whose first line is its heading.
struct StepTable {
    std::vector<TextRow> lines;
    std::optional<std::size_t> marked;
};

/// One line of the rules or the item sets so far.
struct BoardLine {
    enum class Style : std::uint8_t { Usual, Current, Struck, Quiet };

    std::string text;
    Style style = Style::Usual;
    std::uint32_t depth = 0;
};

/// What a class could be asked before it is shown a step.
struct Question {
    std::string title;
    std::string text;
    std::vector<std::string> choices;
    std::size_t answer = 0;
};

/// What happens at one moment of a replay and why, for the window, the handout and the command line alike.
struct Narration {
    std::string title;
    std::string text;
    StepTable table;
    std::vector<WorkingLine> working;
    std::optional<SplitRanking> ranking; ///< The candidates at a node.
    std::optional<Question> question;

    /// The rows concerned, and those that are not struck out if any are. Both are in table order.
    Selection rows;
    std::optional<Selection> rowsInPlay;

    /// The model so far: a tree of either kind with the node in hand, a table, or else the board. The rules
    /// are also given as they stand, with any that is growing last.
    std::optional<Body> drawn;
    std::optional<LabelIndex> singledOut; ///< The tree only tells this class from the rest.
    std::vector<TextRow> sheet;
    std::vector<NodeLook> looks;
    NodeIndex focus = Tree::root;
    std::vector<BoardLine> board;
    std::vector<Rule> regions;
};

struct NarrationOptions {
    std::optional<Measure> measure; ///< Ranks a node's candidates by this instead of the learner's own.
    bool hidesAnswer = false;       ///< If the step has a question, shows only what is known before it.
};

Narration narrate(const Replay &replay, std::size_t moment, const NarrationOptions &options = {},
                  const Task &task = {});

/// "Growing", "Pruning"
std::string_view nameOf(Phase phase);

/// "9 yes and 5 no", or for a numeric class "a mean of 4.5".
std::string classesText(const Predictor &predictor, const Schema &schema);

/// "14 rows", "3.5 rows"
std::string rowWeightText(double weight);

/// Shows the model in whichever of the three ways suits it.
void showModel(Narration &told, const Body &body, const Schema &schema, const Task &task);

// Its parts.
Narration narrateRounds(const Replay &replay, std::size_t moment, const Task &task);
Narration narrateTree(const Replay &replay, std::size_t moment, const NarrationOptions &options,
                      const Task &task);
Narration narrateRules(const Replay &replay, std::size_t moment, const NarrationOptions &options,
                       const Task &task);

} // namespace coppice
