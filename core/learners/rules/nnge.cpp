// Non-nested generalised exemplars (Martin 1995). The rows come one at a time. Each stretches the nearest box
// of its class that can reach it without touching another, and cuts any box of another class that it falls
// into. Unlike in Weka, rows that a cut leaves over are placed afresh, which gives fewer boxes.

#include "core/learners/registry.h"
#include "core/learners/rules/exemplar_space.h"
#include "core/learners/rules/rule_draft.h"
#include "core/learners/shared_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace coppice {
namespace {

const Option attempts{.flag = "G",
                      .name = "attempts",
                      .label = "Boxes to try",
                      .help = "How many of the nearest boxes of its class a new row tries to join.",
                      .defaultValue = 5,
                      .minimum = 1};
const Option informationBins{
    .flag = "I",
    .name = "bins",
    .label = "Ranges for weights",
    .help =
        "A numeric attribute's weight is its mutual information with the class, over this many equal ranges.",
    .defaultValue = 5,
    .minimum = 1,
    .maximum = 1000};

struct Exemplar {
    Box box;
    LabelIndex label = 0;
    std::vector<std::size_t> members;
    std::size_t usedAt = 0;
};

class Exemplars {
public:
    Exemplars(RuleDraft &draft, const Settings &settings, const Task &task)
        : m_draft(draft),
          m_space(draft.data(), draft.rows(), countOf(settings, informationBins), task),
          m_attempts(countOf(settings, attempts))
    {
    }

    void take(std::size_t position)
    {
        m_space.see(position);

        std::vector<std::size_t> homeless;
        if (const auto around = findOverlap(m_space.boxOf(position), m_all.size())) {
            if (m_all[*around].label == m_space.classAt(position)) {
                m_all[*around].members.push_back(position);
                m_all[*around].usedAt = ++m_clock;
                return;
            }
            homeless = cut(*around, position);
        }
        place(position);
        for (const std::size_t member : homeless)
            place(member);
    }

    RuleSet finish()
    {
        // Unwatched, the boxes become rules only now.
        for (std::size_t index = m_draft.rules().size(); index < m_all.size(); ++index)
            m_draft.add({ruleOf(m_all[index])});
        std::vector<RuleIndex> order(m_all.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, std::greater(), [this](RuleIndex index) {
            return std::pair(m_all[index].members.size(), m_all[index].usedAt);
        });
        m_draft.take(RulesReordered{
            std::move(order),
            "The boxes are sorted by their rows: of those equally near a new row, the fullest decides."});
        return m_draft.closeAndCount({.unmatched = Unmatched::Nearest,
                                      .estimate = Estimate::MajorityOnly,
                                      .scales = m_space.scales()});
    }

private:
    Rule ruleOf(const Exemplar &exemplar) const
    {
        return ruleFor(m_space.termsOf(exemplar.box), exemplar.label);
    }

    std::optional<std::size_t> findOverlap(const Box &box, std::size_t except) const
    {
        for (std::size_t index = 0; index < m_all.size(); ++index)
            if (index != except && m_space.overlap(box, m_all[index].box))
                return index;
        return std::nullopt;
    }

    RowIndex rowNumberOf(std::size_t position) const { return m_draft.rows()[position].row + 1; }

    void add(Exemplar exemplar, std::string why)
    {
        exemplar.usedAt = ++m_clock;
        if (m_draft.isWatched())
            m_draft.add({ruleOf(exemplar), {}, std::move(why)});
        m_all.push_back(std::move(exemplar));
    }

    void place(std::size_t position)
    {
        if (!join(position))
            add({m_space.boxOf(position), m_space.classAt(position), {position}},
                m_draft.say("Row {} can join no box of its class, and becomes one of its own.",
                            rowNumberOf(position)));
    }

    bool join(std::size_t position)
    {
        std::vector<std::tuple<double, std::size_t, std::size_t>> nearest;
        for (std::size_t index = 0; index < m_all.size(); ++index)
            if (m_all[index].label == m_space.classAt(position))
                nearest.emplace_back(m_space.squaredDistance(m_all[index].box, position),
                                     m_clock - m_all[index].usedAt, index);
        const std::span tried = std::span(nearest).first(std::min(m_attempts, nearest.size()));
        std::ranges::partial_sort(nearest, nearest.begin() + std::ssize(tried));
        for (const auto &[distance, age, index] : tried) {
            Exemplar &exemplar = m_all[index];
            exemplar.usedAt = ++m_clock;
            Box wider = exemplar.box;
            m_space.stretch(wider, position);
            if (findOverlap(wider, index))
                continue;
            exemplar.box = std::move(wider);
            exemplar.members.push_back(position);
            if (m_draft.isWatched())
                m_draft.take(RuleRevised{static_cast<RuleIndex>(index), ruleOf(exemplar),
                                         fmt::format("It stretches to row {} without touching another box.",
                                                     rowNumberOf(position))});
            return true;
        }
        return false;
    }

    /// The dimension on which to cut a box at this row: the number nearest a face, unless a label keeps more
    /// of the members together.
    std::size_t dimensionToCut(const Exemplar &exemplar, std::size_t position) const
    {
        std::pair<double, std::ptrdiff_t> nearestFace{HUGE_VAL, 0};
        std::ptrdiff_t mostTogether = -1;
        std::size_t best = 0;
        for (std::size_t dimension = 0; dimension < m_space.dimensionCount(); ++dimension) {
            const double value = m_space.valueAt(position, dimension);
            const auto below = std::ranges::count_if(exemplar.members, [&](std::size_t member) {
                return m_space.valueAt(member, dimension) < value;
            });
            const auto above = std::ranges::count_if(exemplar.members, [&](std::size_t member) {
                return m_space.valueAt(member, dimension) > value;
            });
            if (below + above == 0)
                continue;
            if (dimension < m_space.numberCount()) {
                const double toFace = std::min(value - exemplar.box.bounds[2 * dimension],
                                               exemplar.box.bounds[2 * dimension + 1] - value);
                const std::pair face{toFace / m_space.rangeOf(dimension), -std::max(below, above)};
                if (face < nearestFace) {
                    nearestFace = face;
                    mostTogether = std::max(below, above);
                    best = dimension;
                }
            } else if (below + above > mostTogether) {
                mostTogether = below + above;
                best = dimension;
            }
        }
        return best;
    }

    /// Returns the members that neither piece has taken, but for those that equal the new row.
    std::vector<std::size_t> cut(std::size_t index, std::size_t position)
    {
        const Exemplar whole = std::move(m_all[index]);
        m_all.erase(m_all.begin() + static_cast<std::ptrdiff_t>(index));
        if (m_draft.isWatched())
            m_draft.take(
                RuleRemoved{static_cast<RuleIndex>(index),
                            fmt::format("Row {} has another class and falls inside it, so it is cut up.",
                                        rowNumberOf(position))});
        if (m_space.dimensionCount() == 0)
            return {};
        const std::size_t dimension = dimensionToCut(whole, position);
        const double value = m_space.valueAt(position, dimension);
        std::vector<Exemplar> pieces(2);
        std::vector<std::size_t> level;
        for (const std::size_t member : whole.members) {
            const double own = m_space.valueAt(member, dimension);
            if (own == value) {
                level.push_back(member);
                continue;
            }
            Exemplar &piece = pieces[own < value && dimension < m_space.numberCount() ? 1 : 0];
            if (piece.members.empty())
                piece = {m_space.boxOf(member), whole.label};
            m_space.stretch(piece.box, member);
            piece.members.push_back(member);
        }
        std::erase_if(pieces, [](const Exemplar &piece) { return piece.members.empty(); });
        for (Exemplar &piece : pieces)
            add(std::move(piece),
                m_draft.say("It is a piece of the box that row {} fell into.", rowNumberOf(position)));
        std::erase_if(level, [&, point = m_space.boxOf(position)](std::size_t member) {
            return m_space.overlap(m_space.boxOf(member), point);
        });
        return level;
    }

    RuleDraft &m_draft;
    ExemplarSpace m_space;
    std::size_t m_attempts;
    std::vector<Exemplar> m_all; ///< In the order of the draft's rules.
    std::size_t m_clock = 0;
};

Body learnNnge(const Training &training)
{
    RuleDraft draft(training);
    Exemplars exemplars(draft, training.settings, training.task);
    for (std::size_t position = 0; position < draft.rows().size(); ++position) {
        training.task.report(static_cast<double>(position) / static_cast<double>(draft.rows().size()));
        exemplars.take(position);
    }
    return exemplars.finish();
}

} // namespace

const Learner &nnge()
{
    static const Learner learner{
        .declaration = {.name = "NNge",
                        .summary =
                            "Boxes round rows of one class, which never overlap; the nearest box predicts.",
                        .options = {attempts, informationBins}},
        .learn = learnNnge,
        .pseudocode = {{Cue::Cover, "for each row in turn:"},
                       {Cue::AddRule, "make a new box of it, or of a piece of a cut box"},
                       {Cue::Revise, "or stretch the nearest box of its class"},
                       {Cue::Remove, "first cut any box of another class that holds it"},
                       {Cue::Close, "a new row gets the class of the nearest box"}}};
    return learner;
}

} // namespace coppice
