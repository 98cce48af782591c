#pragma once

#include "core/model/split.h"
#include "core/split/measures.h"
#include "core/split/node_rows.h"
#include "core/split/value_order.h"
#include "core/support/shared.h"

#include <limits>

namespace coppice {

/// Which splits a learner allows, and how it scores them.
struct SearchRules {
    /// For the gain ratio a numeric column's cut is chosen by gain alone, as in C4.5.
    Measure measure = Measure::InformationGain;
    MissingRows missing = MissingRows::TellNothing;

    /// Tests one label against the rest, instead of making a branch for each.
    bool twoWay = false;

    /// Puts labels together in groups: the best two with `twoWay`, and otherwise as many as score best.
    bool groupsLabels = false;

    /// Labels that no row has share one branch, once there are this many of them and they are the most. That
    /// changes no prediction, and can make a tree a hundredth of the size.
    std::size_t absentLabelsToJoin = std::numeric_limits<std::size_t>::max();

    /// At least two branches must have this much weight with a known value. The default is any at all.
    double leastBranchWeight = std::numeric_limits<double>::min();

    /// Each side of a cut must also have this share of the known weight, or else the cap.
    double leastSideShare = 0;
    double leastSideCap = 0;

    /// Takes the bits that it costs to name the cut from a numeric column's information gain.
    bool chargeForCut = false;

    /// Scores this close are equal, and the first wins. The default only absorbs rounding.
    double tolerance = 1e-10;

    /// The side for a value on a threshold.
    TiesGo ties = TiesGo::Below;
};

/// What became of a column at a node. The search gives the first four, and a learner the rest.
enum class Verdict : std::uint8_t {
    Eligible,
    OneValue,
    BranchesTooLight,
    NotWorthItsCut, ///< The charge for the cut ate up the gain.
    NoGain,
    BelowAverageGain,
    NotSignificant,
    Chosen,
};

/// The best split of one column. It is small and cheap; makeSplit and NodeRows::tabulate give the rest.
struct Candidate {
    ColumnIndex column = 0;
    Verdict verdict = Verdict::OneValue;
    double score = 0;
    double gain = 0; ///< The score, or for the gain ratio its numerator; after any charge.
    double charge = 0;
    std::size_t cutCount = 0;
    Code below = missingCode; ///< The values on both sides of the cut; or the one label, in both.
    Code above = missingCode;
    Shared<Split> found; ///< The split itself, if it took more than the figures above to find.

    bool hasSplit() const { return verdict != Verdict::OneValue && verdict != Verdict::BranchesTooLight; }
};

/// The one split search.
Candidate bestSplit(const NodeRows &node, ColumnIndex column, const SearchRules &rules);

/// The best place to part some rows that are in order of any number, whose tallies have rising codes.
struct BestCut {
    std::size_t talliesBelow = 0; ///< 0 if the rules allow no cut.
    std::size_t cutCount = 0;
    double gain = 0;
};
BestCut bestCutAmong(const NodeRows &node, std::span<const Tally> tallies, const SearchRules &rules);

/// A candidate's conditions, with a threshold midway between the values that it parts.
Split makeSplit(const NodeRows &node, const Candidate &candidate, const SearchRules &rules);

/// The measure by which a numeric column's cut is chosen: for the gain ratio, the gain.
Measure numeratorOf(Measure measure);

} // namespace coppice
