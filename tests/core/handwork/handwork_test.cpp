#include "core/edits/cell_edits.h"
#include "core/edits/row_edits.h"
#include "core/edits/tree_edits.h"
#include "core/edits/tree_text.h"
#include "core/handwork/handwork.h"
#include "core/handwork/suggestions.h"
#include "core/learners/growing_on.h"
#include "core/learners/trees/textbook_pruning.h"
#include "core/model/division.h"
#include "core/model/grafting.h"
#include "support/command_line.h"
#include "support/tables.h"

namespace coppice::testing {

class HandworkTest : public QObject {
    Q_OBJECT

    static Tree editedAtRandom(const Tree &tree, const TrainingTable &table)
    {
        const auto node = *rc::gen::inRange<NodeIndex>(0, tree.size());
        const auto kind = *rc::gen::inRange(0, 9);
        if (kind == 0)
            return withLeafAt(tree, node);
        if (kind == 1 && node != Tree::root)
            return withBranchRaised(tree, node);
        if (kind == 2)
            return withSubtreeAt(tree, node, subtreeOf(tree, *rc::gen::inRange<NodeIndex>(0, tree.size())));
        if (kind == 3)
            return growOn(tree, node, LearnerSpec::parse("J48"), table);
        if (kind == 4)
            return pruneBelow(tree, node);
        if (kind == 5 && !tree[node].isLeaf())
            return withSplit(tree, node,
                             withMissingRoute(tree[node].test(),
                                              *rc::gen::element(BranchIndex(0), toEveryBranch, toOwnBranch)),
                             Origin::User, true);
        const SplitRanking ranking = suggestionsAt(table, tree, node, Measure::InformationGain).ranking;
        const std::optional<Split> best = firstSplitOf(LearnerSpec::parse("Hunt"), table.data,
                                                       rowsAtNode(table.data, table.rows, tree, node));
        RC_ASSERT(!best || !ranking.splits.empty());
        return best ? withSplit(tree, node, *best, Origin::User, kind == 6) : tree;
    }

    /// Row by row, with nothing of the way that the library divides rows.
    static void spread(const Tree &tree, const Dataset &data, RowIndex row, std::vector<double> &weights)
    {
        std::vector<double> part(tree.size());
        part[Tree::root] = 1;
        for (NodeIndex node = 0; node < tree.size(); ++node) {
            weights[node] += part[node];
            for (BranchIndex branch = 0; branch < tree[node].children.size(); ++branch) {
                const BranchIndex taken = tree[node].test().branchOf(data, row);
                part[tree[node].children[branch]] =
                    part[node] * (taken == noBranch ? tree[node].test().shares()[branch]
                                                    : static_cast<double>(taken == branch));
            }
        }
    }

    static std::vector<std::pair<ColumnIndex, std::vector<double>>> suggestedFor(const Dataset &data,
                                                                                 const SetAside &aside)
    {
        const TrainingTable table{data, aside.sharesOf(data).training};
        const Tree tree = growOn(Tree({Node()}), Tree::root, LearnerSpec::parse("J48"), table);
        std::vector<std::pair<ColumnIndex, std::vector<double>>> found;
        for (NodeIndex node = 0; node < std::min<NodeIndex>(tree.size(), 6); ++node) {
            const Suggestions suggestions = suggestionsAt(table, tree, node, Measure::InformationGain);
            for (const RankedSplit &split : suggestions.ranking.splits)
                for (const auto &classes :
                     columnAtNode(data, suggestions.rows, split.candidate.column, Measure::InformationGain)
                         .classesOfLabel)
                    found.emplace_back(split.candidate.column, classes);
            for (const RankedSplit &split : suggestions.ranking.splits)
                found.emplace_back(split.candidate.column, std::vector<double>());
        }
        return found;
    }

private slots:
    void anyEditsLeaveEveryRowInTheLeaves()
    {
        QVERIFY(rc::check([] {
            const Dataset data = randomTable(*rc::gen::inRange(0, 1000), {.missingShare = 0.15});
            const TrainingTable table{data, labelledRows(data, allRows(data))};
            Tree tree = recounted(Tree({Node()}), data, table.rows);
            for (int edit = 0; edit < 8; ++edit)
                tree = recounted(editedAtRandom(tree, table), data, table.rows);
            std::vector<double> weights(tree.size());
            for (const auto &each : table.rows)
                spread(tree, data, each.row, weights);
            double inLeaves = 0;
            for (NodeIndex node = 0; node < tree.size(); ++node) {
                RC_ASSERT(std::abs(weights[node] - tree[node].weight) < 1e-4);
                inLeaves += tree[node].isLeaf() ? tree[node].weight : 0;
            }
            RC_ASSERT(std::abs(inLeaves - static_cast<double>(table.rows.size())) < 1e-4);
        }));
    }

    void theClassesOfRowsSetAsideChangeNoSuggestion()
    {
        const Dataset data = sample("credit-g");
        const SetAside aside = setAside(data);
        const RowShares shares = aside.sharesOf(data);
        QCOMPARE(std::vector({shares.training.size(), shares.check.size(), shares.sealed.size()}),
                 std::vector<std::size_t>({600, 200, 200}));
        const auto allBad = [](const Dataset &table, const Selection &rows) {
            return withEntries(
                table, {indicesOf(rows), {20}},
                [](std::size_t, std::size_t) { return std::string_view("bad"); }, NewLabels::Refuse);
        };
        QVERIFY(suggestedFor(allBad(allBad(data, shares.check), shares.sealed), aside) ==
                suggestedFor(data, aside));
        QVERIFY(suggestedFor(allBad(data, shares.training), aside) != suggestedFor(data, aside));
        QVERIFY(setAside(sample("weather")).check.empty());
    }

    void aPrintedTreeReadsBack()
    {
        for (const char *name : {"iris", "credit-g", "labor"}) {
            const Dataset data = sample(name);
            const Model model = learn("J48", data);
            const Tree read =
                recounted(parseTree(outlineOf(model), "text", data.schema()), data, allRows(data));
            QCOMPARE(read.size(), model.tree()->size());
            for (NodeIndex node = 0; node < read.size(); ++node)
                COMPARE_WITHIN(read[node].weight, (*model.tree())[node].weight, 1e-4);
        }
    }

    void anyLineEndingReadsAndAnEmptyTextDoesNot()
    {
        const Schema schema = sample("weather").schema();
        for (const std::string ending : {"\n", "\r\n", "\r"})
            QCOMPARE(parseTree("windy = TRUE" + ending + "|   humidity = high", "text", schema).leafCount(),
                     3U);
        COMPARE_TEXT(errorOf([&] { parseTree("\n", "text", schema); }), "text is empty.");
    }

    void theCommandLineGrowsOnFromAStart()
    {
        const Scratch scratch;
        const std::string start = scratch.write(
            "start.txt", "J48 pruned tree\n------------------\n\nwindy = TRUE: no (6.0/3.0)\nwindy = FALSE: "
                         "yes (8.0/2.0)\n\nNumber of Leaves  : \t2\n\nSize of the tree : \t3\n");
        const Ran ran = cli({"train", "sample:weather", "--learner", "Id3", "--start", start});
        QCOMPARE(ran.status, 0);
        VERIFY_MENTIONS(ran.out, "windy = TRUE\n|");
        QCOMPARE(cli({"evaluate", "sample:weather", "--learner", "Id3", "--start", start}).status, 0);
        const Ran wrong = cli({"train", "sample:weather", "--learner", "Id3", "--start",
                               scratch.write("wrong.txt", "windy = TRUE\n|   outlok = sunny\n")});
        QVERIFY(wrong.status != 0);
        VERIFY_MENTIONS(wrong.err, "line 2: There is no column");
    }
};

COPPICE_TEST(HandworkTest)

} // namespace coppice::testing

#include "handwork_test.moc"
