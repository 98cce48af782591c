#include "core/split/split_search.h"
#include "support/tables.h"

namespace coppice::testing {

class SplitSearchTest : public QObject {
    Q_OBJECT

    /// Every split that the column allows, each tabulated from the rows.
    static std::vector<Split> allSplits(const Dataset &data, ColumnIndex column, const SearchRules &rules)
    {
        const Attribute &attribute = data.schema()[column];
        std::vector<Split> splits;
        if (attribute.hasLabels() && !rules.twoWay)
            splits.push_back(Split::byEachLabel(column, attribute.labels.size()));
        for (LabelIndex label = 0; rules.twoWay && label < attribute.labels.size(); ++label)
            splits.push_back(Split::byOneLabel(column, label));
        const std::vector<double> &values = data.column(column).ranks().values();
        for (std::size_t code = 1; !attribute.hasLabels() && code + 1 < values.size(); ++code)
            splits.push_back(Split::byThresholds(column, std::array{Threshold{values[code]}}, TiesGo::Below));
        return splits;
    }

    static std::optional<double> bestByTryingAll(const NodeRows &node, ColumnIndex column,
                                                 const SearchRules &rules)
    {
        std::optional<double> best;
        for (const Split &split : allSplits(node.data(), column, rules)) {
            const ContingencyTable table = node.tabulate(split);
            int heavy = 0;
            for (std::size_t branch = 0; branch < table.branchCount(); ++branch)
                heavy += table.weightOf(table.branch(branch)) >= rules.leastBranchWeight ? 1 : 0;
            if (heavy >= 2)
                best = std::max(best.value_or(0), score(rules.measure, table, rules.missing));
        }
        return best;
    }

private slots:
    void findsWhatTryingEverySplitFinds()
    {
        QVERIFY(rc::check([] {
            const Dataset data = arbitraryTable({.numericClass = true});
            const std::span<const Measure> measures = measuresFor(data.schema().hasNominalClass());
            const NodeRows node(data, allRows(data));
            for (const Measure measure : measures) {
                // The gain ratio's cut is chosen by gain, so it is not the best by ratio.
                const SearchRules rules{.measure = measure == Measure::GainRatio ? Measure::InformationGain
                                                                                 : measure,
                                        .missing = *rc::gen::arbitrary<bool>() ? MissingRows::FormBranch
                                                                               : MissingRows::TellNothing,
                                        .twoWay = *rc::gen::arbitrary<bool>(),
                                        .leastBranchWeight = *rc::gen::element(0.001, 2.5)};
                for (const ColumnIndex column : data.schema().predictors()) {
                    const Candidate found = bestSplit(node, column, rules);
                    const std::optional<double> best = bestByTryingAll(node, column, rules);
                    RC_ASSERT(found.hasSplit() == best.has_value());
                    RC_ASSERT(std::abs(found.score - best.value_or(0)) < 1e-8);
                }
            }
        }));
    }

    void largeNodesFindItToo()
    {
        for (const auto weights : {TableShape::Weights::One, TableShape::Weights::Fractional}) {
            const Dataset data = randomTable(1, {.rows = 40'000,
                                                 .numericColumns = 1,
                                                 .nominalColumns = 1,
                                                 .distinctNumbers = 150,
                                                 .missingShare = 0.1,
                                                 .weights = weights});
            const NodeRows node(data, allRows(data));
            COMPARE_WITHIN(bestSplit(node, 0, {}).score, bestByTryingAll(node, 0, {}).value_or(-1), 1e-9);
        }
    }

    void aLightLastRowCanBeCutOff()
    {
        const Dataset data = fromArff("@attribute x numeric\n@attribute c "
                                      "{a,b}\n@data\n1,a,{0.1}\n2,a,{0.2}\n3,a,{0.3}\n4,b,{0.001}\n");
        const Candidate found = bestSplit(NodeRows(data, allRows(data)), 0, {});
        QCOMPARE(found.cutCount, 3U);
        QCOMPARE(found.above, 4U);
    }

    void tiesGoToTheLowestCut()
    {
        const Dataset data = fromCsv("x,c\n1,a\n2,b\n3,b\n4,a\n");
        QCOMPARE(bestSplit(NodeRows(data, allRows(data)), 0, {}).below, 1U);
    }
};

COPPICE_TEST(SplitSearchTest)

} // namespace coppice::testing

#include "split_search_test.moc"
