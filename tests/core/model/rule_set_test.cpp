#include "core/data/java_random.h"
#include "core/edits/generalising.h"
#include "core/edits/rule_edits.h"
#include "core/export/rules_text.h"
#include "core/insight/rule_report.h"
#include "core/model/coverage.h"
#include "core/model/rule_survey.h"
#include "core/model/tree_rules.h"
#include "support/tables.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>

namespace coppice::testing {

class RuleSetTest : public QObject {
    Q_OBJECT

    static Term is(ColumnIndex column, LabelIndex label) { return {{column, AmongLabels{{label}}}}; }

    static std::string outlineOf(const RuleList &list, const Dataset &data)
    {
        return rulesOutline(RuleSet(refitted(list, data, allRows(data))), data.schema());
    }

    static double errorsOf(const RuleList &list, const Dataset &data)
    {
        const RuleSet set(list);
        std::vector<double> answer(data.schema().classCount());
        double errors = 0;
        for (const WeightedRow &row : labelledRows(data, allRows(data))) {
            set.predict(data, row.row, answer);
            errors += likeliestClass(answer) == data.classColumn()[row.row] ? 0 : row.weight;
        }
        return errors;
    }

    static Term arbitraryTerm(const Dataset &data, JavaRandom &random)
    {
        const ColumnIndex column = random.nextBelow(data.columnCount() - 1);
        const auto bound = [&]() -> std::optional<Bound> {
            const double value = data.cell(random.nextBelow(data.rowCount()), column);
            return isMissing(value) || random.nextBelow(3) == 0
                       ? std::nullopt
                       : std::optional(Bound{{value, value, value}, random.nextBelow(2) == 0});
        };
        Term term{{column, IsMissing(), random.nextBelow(3) == 0}, random.nextBelow(3) / 2.0};
        if (random.nextBelow(9) > 0 && data.schema()[column].hasLabels())
            term.condition.test = random.nextBelow(2) == 0
                                      ? AmongLabels{{random.nextBelow(70)}}
                                      : AmongLabels{{random.nextBelow(30), 30 + random.nextBelow(40)}};
        else if (!data.schema()[column].hasLabels())
            term.condition.test = InRange{bound(), bound()};
        return term;
    }

private slots:
    void everyWayOfMatchingAgrees()
    {
        const Dataset data =
            randomTable(1, {.rows = 300, .distinctNumbers = 400, .labels = 70, .missingShare = 0.1});
        JavaRandom random(1);
        RuleList list{.rules = std::vector<Rule>(600)};
        std::vector<std::vector<Firing>> expected(data.rowCount());
        for (RuleIndex index = 0; Rule & rule : list.rules) {
            rule.terms = {arbitraryTerm(data, random), arbitraryTerm(data, random),
                          arbitraryTerm(data, random)};
            Selection covered;
            for (RowIndex row = 0; row < data.rowCount(); ++row) {
                if (const double share = rule.shareOf(data, row); share > 0) {
                    covered.push_back({row, share});
                    expected[row].push_back({index, share});
                }
            }
            dropImpliedTerms(rule.terms);
            QVERIFY(coveredRows(data, allRows(data), rule.terms) == covered);
            std::erase_if(covered, [](const WeightedRow &row) { return row.weight < 1; });
            QVERIFY(coveredSet(data, RowSet(data.rowCount(), allRows(data)), rule.terms) ==
                    RowSet(data.rowCount(), covered));
            ++index;
        }
        const RuleSet set(list);
        Ruling ruling;
        for (RowIndex row = 0; row < data.rowCount(); ++row) {
            set.judge(data, row, ruling);
            QVERIFY(ruling.fired == expected[row]);
        }
    }

    void aTreesRulesAnswerAsItDoes()
    {
        for (const char *spec : {"J48 -U -A", "DecisionStump", "OneR", "Id3"}) {
            QVERIFY(rc::check([&] {
                const Dataset data = arbitraryTable(LearnerSpec::parse(spec).learner().abilities);
                const Model tree = learn(spec, data);
                RC_ASSERT(std::ranges::equal(
                    answersOf(tree.edited(rulesOf(*tree.tree())), data), answersOf(tree, data),
                    [](double a, double b) { return std::abs(a - b) <= 1e-9 * std::max(1.0, std::abs(b)); }));
            }));
        }
    }

    void aTreesLeavesAreSurveyedAsItsRulesAre()
    {
        QVERIFY(rc::check([] {
            const Dataset data = arbitraryTable({});
            const Model model = learn("J48 -U", data);
            const Selection rows = labelledRows(data, allRows(data));
            RC_ASSERT(std::ranges::equal(surveyLeaves(*model.tree(), data, rows).rules,
                                         surveyRules(rulesOf(*model.tree()), data, rows).rules,
                                         [](const RuleFigures &one, const RuleFigures &other) {
                                             return std::abs(one.weight - other.weight) +
                                                        std::abs(one.decided - other.decided) +
                                                        std::abs(std::get<ClassCounts>(one.own).errors() -
                                                                 std::get<ClassCounts>(other.own).errors()) <
                                                    1e-4;
                                         }));
        }));
    }

    void conflictsAreSettledAsAsked()
    {
        // The first row is sunny (3 of 5 no), hot (2 of 4 yes) and calm (6 of 8 yes).
        const Dataset data = sample("weather");
        RuleList list{{{.terms = {is(0, 0)}}, {.terms = {is(1, 0)}}, {.terms = {is(3, 1)}}}};
        const auto chanceOfYes = [&](Conflict conflict) {
            list.policy.conflict = conflict;
            std::array<double, 2> answer{};
            RuleSet(refitted(list, data, allRows(data))).predict(data, 0, answer);
            return answer[0];
        };
        QCOMPARE(chanceOfYes(Conflict::First), 0.4);
        QCOMPARE(chanceOfYes(Conflict::Widest), 0.75);
        QCOMPARE(chanceOfYes(Conflict::MostAccurate), 0.75);
        QCOMPARE(chanceOfYes(Conflict::Vote), 10.0 / 17);
        QCOMPARE(chanceOfYes(Conflict::Average), 0.55);
        QCOMPARE(chanceOfYes(Conflict::NoAnswer), 0.0);
    }

    void editsKeepExceptionsWithTheirRule()
    {
        const Dataset data = sample("weather");
        RuleList list = withTerm(withRuleAfter(blankRules(data, allRows(data)), 0), 0, 0, is(0, 0).condition);
        list = withTerm(withExceptionTo(list, 0), 1, 0, is(2, 1).condition);
        list = withTerm(withRuleAfter(list, 0), 2, 0, is(3, 0).condition);
        COMPARE_TEXT(outlineOf(list, data),
                     "1. if outlook = sunny then no (3)\n2.   except if humidity = normal then yes (2)\n3. "
                     "if windy = TRUE then yes (4/2)\notherwise yes (5)\n");
        QVERIFY(!canMoveRule(list, 1, true) && !canMoveRule(list, 1, false) && canMoveRule(list, 2, false));
        list = withRuleMoved(list, 0, true);
        COMPARE_TEXT(outlineOf(list, data),
                     "1. if windy = TRUE then yes (6/3)\n2. if outlook = sunny then no (2)\n3.   except if "
                     "humidity = normal then yes (1)\notherwise yes (5)\n");
        QCOMPARE(withoutRule(list, 1).rules.size(), 1U);
    }

    void aReportSaysWhatEachConditionIsFor()
    {
        const Dataset data = sample("weather");
        const RulesOnRows shown(std::make_shared<const Model>(learn("PART", data)), data, allRows(data));
        // The second rule, humidity = high, gets the five such rows that are not overcast.
        const RuleReport report = reportOnRule(shown, 1);
        QCOMPARE(std::tuple(report.own.size(), report.wrong.size(), report.covered.size()),
                 std::tuple(5U, 1U, 7U));
        QCOMPARE(std::pair(report.withoutTerm[0].weight, report.withoutTerm[0].quality),
                 std::pair(10.0, 0.5));
        QVERIFY(report.overlaps.size() == 1 && report.overlaps[0].conflicts &&
                report.overlaps[0].weight == 2);
    }

    void rulesClimbAHierarchy()
    {
        Dataset::Parts parts =
            fromArff("@relation r\n@attribute bird {canary,nightingale,lark,crow}\n@attribute sings "
                     "{yes,no}\n@data\ncanary,yes\nnightingale,yes\ncrow,no\ncrow,no\ncrow,no\n")
                .parts();
        parts.schema.attributes[0].hierarchy = std::make_shared<const Hierarchy>(
            Hierarchy{{LabelId{0}, {"songbird"}}, {LabelId{1}, {"songbird"}}, {LabelId{2}, {"songbird"}}});
        const Dataset data(parts);
        const RuleList list = editableRules(learn("Covering -M 1", data));
        const auto widened = [&](const Generalising &options) {
            return outlineOf(generalise(list, data, allRows(data), options).list, data);
        };
        COMPARE_TEXT(widened({}), "1. if bird in songbird then yes (2)\notherwise no (3)\n");
        COMPARE_TEXT(widened({.needsWholeGroup = true}),
                     "1. if bird in {canary, nightingale} then yes (2)\notherwise no (3)\n");
        QCOMPARE(widened({.needsWholeGroup = true, .mergesValues = false}), outlineOf(list, data));
    }

    void generalisingNeverAddsErrors()
    {
        for (const char *spec : {"J48 -U", "PART", "CN2 -U", "Ridor", "DecisionTable", "CLIP4"}) {
            for (const char *table : {"credit-g", "labor"}) {
                const Dataset data = sample(table);
                const RuleList list = editableRules(learn(spec, data));
                const Generalised wider = generalise(list, data, allRows(data), {});
                QVERIFY2(errorsOf(wider.list, data) <= errorsOf(list, data), spec);
                QVERIFY(wider.list.rules.size() + wider.merged + wider.subsumed == list.rules.size());
            }
        }
    }
};

COPPICE_TEST(RuleSetTest)

} // namespace coppice::testing

#include "rule_set_test.moc"
