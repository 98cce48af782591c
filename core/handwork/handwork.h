#pragma once

#include "core/evaluation/evaluation.h"

#include <atomic>
#include <memory>

namespace coppice {

/// A table's rows with a class, in three shares and in table order.
struct RowShares {
    Selection training;
    Selection check; ///< Scored after every edit.
    Selection sealed;
};

/// The rows that nothing may learn from while a tree is built by hand, by their ids. Empty if all the rows
/// train.
struct SetAside {
    std::vector<RowId> check; ///< Ascending, as is the next.
    std::vector<RowId> sealed;
    std::uint32_t rowIdsUsed = 0; ///< Rows that have been added since are dealt by their ids alone.

    RowShares sharesOf(const Dataset &data) const;
};

/// A fifth of each class for either share, or of each stretch of a numeric class. A table of under 60 rows
/// has none to spare.
SetAside setAside(const Dataset &data);

/// Accuracies, or for a numeric class root mean squared errors. The second is missing if all the rows train.
struct HandScore {
    double training = missingValue;
    double check = missingValue;
};

/// How a model by hand has been scored.
struct Handwork {
    std::shared_ptr<const SetAside> aside = std::make_shared<const SetAside>();
    /// Every version of the tree shares this, since undo cannot take back a look.
    std::shared_ptr<std::atomic<std::uint32_t>> timesOpened = std::make_shared<std::atomic<std::uint32_t>>(0);
    bool showsSealed = false;
    bool sawAllRows = false;        ///< It was taken over from a learner that did.
    std::vector<HandScore> history; ///< After each edit.
    std::string rivalName;
    double rivalScore = missingValue;
    std::vector<std::string> goneColumns;
};

/// Which rows the result is on, and what that is worth.
std::string describe(const Handwork &work);

/// The accuracy, or the root mean squared error.
double headlineOf(const Scores &scores);

/// The scores, and the test on the check share, or without one on the training rows.
std::pair<HandScore, Evaluation> scoreByHand(const Model &model, const Dataset &data, const RowShares &shares,
                                             const Task &task = {});

/// J48, or for a numeric class Hunt.
LearnerSpec rivalFor(const Schema &schema);

/// Learns that from the training share, and notes its score as the one to beat.
void scoreRival(Handwork &work, const std::vector<FilterSpec> &filters, const Dataset &data,
                const RowShares &shares, const Task &task = {});

} // namespace coppice
