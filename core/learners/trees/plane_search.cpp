#include "core/learners/trees/plane_search.h"

#include "core/learners/trees/feature_table.h"
#include "core/learners/trees/random_tree.h"
#include "core/split/cut_scorers.h"
#include "core/split/value_order.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace coppice {
namespace {

/// A coefficient for each feature, and then the constant.
using Plane = std::vector<double>;

/// Rows on which a plane is moved about.
class PlaneSample {
public:
    PlaneSample(const FeatureTable &table, std::span<const Tally> all, std::size_t slots,
                std::span<const std::pair<std::uint32_t, double>> picked)
        : m_columns(table.featureCount() + 1), m_totals(slots)
    {
        for (const auto &[position, factor] : picked) {
            m_tallies.push_back({0, all[position].slot, all[position].amount * factor});
            m_totals[m_tallies.back().slot] += m_tallies.back().amount;
            for (std::size_t feature = 0; feature < m_columns.size(); ++feature)
                m_columns[feature].push_back(feature < table.featureCount() ? table[feature][position] : 1);
        }
    }

    double gainOf(const Plane &plane) const
    {
        const std::vector<double> heights = heightsOver(plane);
        EntropyScorer<double> scorer(m_totals);
        for (std::size_t i = 0; i < heights.size(); ++i)
            if (heights[i] <= 0)
                scorer.move(m_tallies[i]);
        return scorer.gain();
    }

    void perturb(Plane &plane, JavaRandom &random, const Task &task) const
    {
        constexpr std::size_t mostCycles = 30;
        constexpr std::size_t jumps = 5;
        std::vector<double> heights = heightsOver(plane);
        bool hasMoved = true;
        for (std::size_t cycle = 0; cycle < mostCycles && hasMoved; ++cycle) {
            task.checkpoint();
            hasMoved = false;
            for (std::size_t turn = 0; turn < plane.size() || (!hasMoved && turn < plane.size() + jumps);
                 ++turn) {
                Plane way(plane.size());
                if (turn < plane.size())
                    way[turn] = 1;
                else
                    std::ranges::generate(way, [&] { return random.nextDouble() - 0.5; });
                hasMoved = slide(plane, heights, way) || hasMoved;
            }
        }
    }

    /// The blur, and with it the length of a step, falls from the first figure to the second.
    void descend(Plane &plane, double firstBlur, double lastBlur, const Task &task) const
    {
        constexpr int steps = 80;
        Plane momentum(plane.size());
        for (int step = 0; step < steps; ++step) {
            task.checkpoint();
            const double blur = firstBlur * std::pow(lastBlur / firstBlur, step / (steps - 1.0));
            const double length =
                std::sqrt(std::inner_product(plane.begin(), plane.end() - 1, plane.begin(), 0.0));
            if (!(length > 0))
                return;
            for (double &coefficient : plane)
                coefficient /= length;
            Plane slope = gradientAt(plane, blur);
            // Making the plane longer would only sharpen it, which is the blur's job.
            const double outwards = std::inner_product(plane.begin(), plane.end(), slope.begin(), 0.0) /
                                    std::inner_product(plane.begin(), plane.end(), plane.begin(), 0.0);
            std::ranges::transform(slope, plane, slope.begin(), [outwards](double own, double coefficient) {
                return own - outwards * coefficient;
            });
            const double steepness =
                std::sqrt(std::inner_product(slope.begin(), slope.end(), slope.begin(), 0.0));
            for (std::size_t i = 0; i < plane.size() && steepness > 1e-12; ++i)
                plane[i] -= momentum[i] = momentum[i] / 2 + 0.4 * blur * slope[i] / steepness;
        }
    }

private:
    std::vector<double> heightsOver(const Plane &plane) const
    {
        std::vector<double> heights(m_tallies.size());
        for (std::size_t feature = 0; feature < plane.size(); ++feature)
            if (const double coefficient = plane[feature]; coefficient != 0)
                std::ranges::transform(
                    m_columns[feature], heights, heights.begin(),
                    [coefficient](double cell, double height) { return height + coefficient * cell; });
        return heights;
    }

    /// Each row changes sides at one point along the way, so the best place is found as a cut is.
    bool slide(Plane &plane, std::vector<double> &heights, const Plane &way) const
    {
        const std::vector<double> rates = heightsOver(way);
        EntropyScorer<double> scorer(m_totals);
        std::vector<std::pair<double, std::uint32_t>> crossings;
        crossings.reserve(heights.size());
        for (std::uint32_t i = 0; i < heights.size(); ++i) {
            const bool crosses = std::abs(rates[i]) > 1e-9;
            if (crosses)
                crossings.emplace_back(-heights[i] / rates[i], i);
            if (crosses ? rates[i] > 0 : heights[i] <= 0)
                scorer.move(m_tallies[i]);
        }
        std::ranges::sort(crossings);
        double present = scorer.gain();
        std::pair<double, double> best{-HUGE_VAL, 0};
        for (std::size_t next = 1; next <= crossings.size(); ++next) {
            const auto [place, i] = crossings[next - 1];
            scorer.move({0, m_tallies[i].slot, rates[i] > 0 ? -m_tallies[i].amount : m_tallies[i].amount});
            const double gain = scorer.gain();
            present = place <= 0 ? gain : present;
            if (next < crossings.size() && crossings[next].first - place > 1e-9 && gain > best.first + 1e-9)
                best = {gain, std::midpoint(place, crossings[next].first)};
        }
        if (best.first <= present + 1e-6)
            return false;
        for (std::size_t feature = 0; feature < plane.size(); ++feature)
            plane[feature] += best.second * way[feature];
        heights = heightsOver(plane);
        return true;
    }

    /// Of the entropy, when each row is above the plane in part.
    Plane gradientAt(const Plane &plane, double blur) const
    {
        constexpr double least = 1e-9;
        std::vector<double> shares = heightsOver(plane);
        std::vector<double> above(m_totals.size());
        for (std::size_t i = 0; i < shares.size(); ++i) {
            shares[i] = 1 / (1 + std::exp(-shares[i] / blur));
            above[m_tallies[i].slot] += shares[i] * m_tallies[i].amount;
        }
        const auto logOdds = [](double part, double whole) {
            return std::log((part + least) / (std::max(whole - part, 0.0) + least));
        };
        const double ofAll = logOdds(std::accumulate(above.begin(), above.end(), 0.0),
                                     std::accumulate(m_totals.begin(), m_totals.end(), 0.0));
        std::ranges::transform(above, m_totals, above.begin(), logOdds);
        for (std::size_t i = 0; i < shares.size(); ++i)
            shares[i] *= (1 - shares[i]) * m_tallies[i].amount * (ofAll - above[m_tallies[i].slot]);
        Plane slope;
        for (const std::vector<double> &column : m_columns)
            slope.push_back(std::transform_reduce(column.begin(), column.end(), shares.begin(), 0.0));
        return slope;
    }

    std::vector<std::vector<double>> m_columns; ///< The last is all ones.
    std::vector<Tally> m_tallies;
    std::vector<double> m_totals;
};

class PlaneSearch {
public:
    PlaneSearch(const Dataset &data, const Selection &rows, std::span<const Feature> features,
                const SearchRules &rules)
        : m_rows(rows),
          m_node(data, rows),
          m_table(data, rows, features),
          m_rules(rules),
          m_bitsOfTerm(std::log2(m_node.weight()) / 2 + std::log2(static_cast<double>(features.size())))
    {
        for (std::size_t i = 0; i < rows.size(); ++i)
            m_tallies.push_back({0, m_node.classSlots()[i], rows[i].weight});
    }

    std::optional<Candidate> run(const Candidate &start, const PlaneRules &planeRules, const Task &task) const
    {
        JavaRandom random = randomFor(m_node, planeRules.seed);
        const auto improve = [&](const PlaneSample &sample, Plane &plane, double firstBlur) {
            if (planeRules.method == PlaneMethod::Perturbation)
                sample.perturb(plane, random, task);
            else
                sample.descend(plane, firstBlur, firstBlur / 40, task);
        };
        const PlaneSample sample = sampleRound({});
        Plane best = planeOfCut(start);
        improve(sample, best, 0.5);
        for (std::size_t restart = 0; restart < planeRules.restarts; ++restart) {
            // Cauchy's jumps are mostly short, and now and then very long.
            Plane rival = best;
            for (double &coefficient : rival)
                coefficient += std::tan(std::numbers::pi * (random.nextDouble() - 0.5));
            rival.back() = 0;
            improve(sample, rival, 0.5);
            if (sample.gainOf(rival) > sample.gainOf(best) + 1e-6)
                best = std::move(rival);
        }
        const PlaneSample near = sampleRound(best);
        Plane polished = best;
        improve(near, polished, 0.03);
        if (near.gainOf(polished) >= near.gainOf(best))
            best = std::move(polished);
        dropWeakTerms(near, best);
        return candidateOf(best);
    }

private:
    static constexpr std::size_t sampleSize = 1000;

    Plane planeOfCut(const Candidate &cut) const
    {
        const std::vector<double> &values = m_node.data().column(cut.column).ranks().values();
        Plane plane(m_table.featureCount() + 1);
        for (std::size_t feature = 0; feature < m_table.featureCount(); ++feature) {
            if (m_table.feature(feature).column == cut.column) {
                plane[feature] = 1;
                plane.back() = static_cast<double>(
                    (m_table.meanOf(feature) - std::midpoint(values[cut.below], values[cut.above])) /
                    m_table.deviationOf(feature));
            }
        }
        return plane;
    }

    /// Every so many of the rows stand for those between them, but those nearest a plane all stand for
    /// themselves.
    PlaneSample sampleRound(const Plane &plane) const
    {
        std::vector<double> distances(m_rows.size(), plane.empty() ? HUGE_VAL : plane.back());
        double reach = -1;
        if (!plane.empty()) {
            for (std::size_t i = 0; i < distances.size(); ++i) {
                for (std::size_t feature = 0; feature < m_table.featureCount(); ++feature)
                    distances[i] += plane[feature] * m_table[feature][i];
                distances[i] = std::abs(distances[i]);
            }
            std::vector<double> sorted = distances;
            const auto last =
                sorted.begin() + static_cast<std::ptrdiff_t>(std::min(sampleSize, sorted.size() - 1));
            std::ranges::nth_element(sorted, last);
            reach = *last;
        }
        const std::size_t stride = m_rows.size() / sampleSize + 1;
        std::vector<std::pair<std::uint32_t, double>> picked;
        JavaRandom random(1);
        for (std::uint32_t i = 0; i < distances.size(); ++i)
            if (distances[i] < reach || random.nextBelow(static_cast<std::uint32_t>(stride)) == 0)
                picked.emplace_back(i, distances[i] < reach ? 1 : static_cast<double>(stride));
        return {m_table, m_tallies, m_node.slotCount(), picked};
    }

    /// A term goes if the plane loses fewer bits without it than it costs.
    void dropWeakTerms(const PlaneSample &sample, Plane &plane) const
    {
        std::vector<std::size_t> order(m_table.featureCount());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t feature) { return std::abs(plane[feature]); });
        double gain = sample.gainOf(plane);
        for (const std::size_t feature : order) {
            const double coefficient = std::exchange(plane[feature], 0);
            const double without = sample.gainOf(plane);
            if (gain - without < m_bitsOfTerm * std::numbers::ln2)
                gain = without;
            else
                plane[feature] = coefficient;
        }
    }

    /// The constant comes from a cut of all the rows, by the very sum that will be tested.
    std::optional<Candidate> candidateOf(const Plane &plane) const
    {
        const std::span coefficients = std::span(plane).first(m_table.featureCount());
        const auto leading = std::ranges::max_element(
            coefficients, {}, [](double coefficient) { return std::abs(coefficient); });
        if (std::ranges::count(coefficients, 0.0) + 2 > std::ssize(coefficients))
            return std::nullopt;
        LinearSum sum = m_table.inOwnUnits(0, coefficients,
                                           m_table.deviationOf(leading - coefficients.begin()) / *leading);
        sum.constant = 0;
        std::vector<std::pair<double, std::uint32_t>> heights;
        heights.reserve(m_rows.size());
        for (std::uint32_t i = 0; i < m_rows.size(); ++i)
            heights.emplace_back(sum.of(m_node.data(), m_rows[i].row), i);
        std::ranges::sort(heights);
        // Sums that differ only by rounding could change places once the constant is added first.
        const double noise = 1e-11 * std::max(-heights.front().first, heights.back().first);
        std::vector<Tally> tallies;
        for (std::size_t place = 0; place < heights.size(); ++place) {
            const Code code =
                place == 0
                    ? 1
                    : tallies.back().code + (heights[place].first - heights[place - 1].first > noise ? 1 : 0);
            tallies.push_back(
                {code, m_tallies[heights[place].second].slot, m_tallies[heights[place].second].amount});
        }
        const BestCut cut = bestCutAmong(m_node, tallies, m_rules);
        if (cut.talliesBelow == 0 || !sum.isFinite())
            return std::nullopt;
        sum.constant = -std::midpoint(heights[cut.talliesBelow - 1].first, heights[cut.talliesBelow].first);
        const Split split = Split::byPlane(sum);
        const double charge = (std::log2(static_cast<double>(cut.cutCount)) +
                               m_bitsOfTerm * static_cast<double>(sum.addends.size() - 1)) /
                              m_node.weight();
        const double gain = score(Measure::InformationGain, m_node.tabulate(split)) - charge;
        return Candidate{.column = split.column(),
                         .verdict = Verdict::Eligible,
                         .score = gain,
                         .gain = gain,
                         .charge = charge,
                         .cutCount = cut.cutCount,
                         .found = Shared<Split>(split)};
    }

    const Selection &m_rows;
    NodeRows m_node;
    FeatureTable m_table;
    const SearchRules &m_rules;
    double m_bitsOfTerm;
    std::vector<Tally> m_tallies;
};

} // namespace

std::optional<Candidate> bestPlane(const NodeRows &node, std::span<const Candidate> cuts,
                                   const SearchRules &rules, const PlaneRules &planeRules, const Task &task)
{
    constexpr std::size_t mostTerms = 24;
    const Dataset &data = node.data();
    std::vector<Candidate> usable;
    std::ranges::copy_if(cuts, std::back_inserter(usable), [&](const Candidate &cut) {
        return cut.hasSplit() && !data.schema()[cut.column].hasLabels();
    });
    std::ranges::stable_sort(usable, std::greater(),
                             [](const Candidate &cut) { return std::round(1e9 * (cut.gain + cut.charge)); });
    usable.resize(std::min({usable.size(), mostTerms, node.size() / 4}));
    if (usable.size() < 2 || node.weight() < 2)
        return std::nullopt;

    const Selection rows = node.inTableOrder();
    std::vector<Feature> features;
    for (const Candidate &cut : usable) {
        const Spread spread = weightedSpread([&](const auto &visit) {
            for (const WeightedRow &row : rows)
                if (const double cell = data.cell(row.row, cut.column); !isMissing(cell))
                    visit(cell, row.weight);
        });
        features.push_back({.column = cut.column, .ifMissing = static_cast<double>(spread.mean)});
    }
    std::ranges::sort(features);
    return PlaneSearch(data, rows, features, rules).run(usable.front(), planeRules, task);
}

} // namespace coppice
