#include "core/classroom/step_text.h"
#include "core/learners/registry.h"
#include "support/tables.h"

#include <algorithm>
#include <cmath>

namespace coppice::testing {

class ReplayTest : public QObject {
    Q_OBJECT

    static bool isSameTree(const Tree &replayed, const Tree &learned, bool isRecounted)
    {
        return std::ranges::equal(replayed.nodes(), learned.nodes(), [=](const Node &one, const Node &other) {
            return one.id == other.id && one.children == other.children &&
                   (isRecounted || (std::abs(one.weight - other.weight) < 1e-9 &&
                                    std::abs(one.errors() - other.errors()) < 1e-9)) &&
                   (one.isLeaf() || one.test().branches() == other.test().branches());
        });
    }

    static bool endsInTheModel(const Replay &replay)
    {
        const Model &model = *replay.recording().model;
        // These have no state that steps build up: each step shows a whole model.
        if (!(model.tree() && replay.grownTree()) && !model.rules() && !model.associations())
            return !narrate(replay, replay.size() - 1).text.empty();
        // REPTree's last step adds the held-out rows to the counts.
        if (model.tree())
            return isSameTree(replay.treeAt(replay.size() - 2).live, *model.tree(),
                              model.learner().starts_with("REPTree"));
        return model.rules() ? replay.rulesAt(replay.size() - 2) == model.rules()->parts()
                             : replay.stepAs<AssociationsFound>(replay.size() - 2)->found.rules ==
                                   model.associations()->rules;
    }

    /// All that a moment shows.
    static auto stateAt(const Replay &replay, std::size_t moment)
    {
        Narration told = narrate(replay, moment);
        return std::tuple(stepText(told, moment, replay.data().schema()), told.drawn, told.looks, told.rows,
                          told.regions);
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("line");
        QStringList lines{"J48 -R",
                          "J48 -B",
                          "PART -R",
                          "CN2 -U",
                          "Covering -R -O by-accuracy",
                          "Covering -O best-first -G entropy",
                          "Hunt -K grouped -g -1"};
        for (const Learner *learner : allLearners())
            lines << quickLineOf(*learner);
        for (const char *way : {"pessimistic", "reduced-error", "significance", "description-length"})
            lines << QString("Hunt -P ") + way;
        for (const QString &line : lines)
            QTest::newRow(qPrintable(line)) << line;
    }

    void itEndsInTheModelAndSteppingBackRestoresEachState()
    {
        QFETCH_GLOBAL(QString, line);
        const LearnerSpec spec = LearnerSpec::parse(line.toStdString());
        Abilities abilities = spec.learner().abilities;
        abilities.numericClass = abilities.numericClass && !line.startsWith("Hunt -P");
        QVERIFY(rc::check([&] {
            const Dataset data = arbitraryTable(abilities);
            const Replay replay(record(spec, data));
            RC_ASSERT(replay.recording().model->body() == spec.train(data).body());
            RC_ASSERT(endsInTheModel(replay));
            const std::size_t stride = replay.size() / 12 + 1;
            std::vector<decltype(stateAt(replay, 0))> states;
            for (std::size_t moment = 0; moment < replay.size(); moment += stride)
                states.push_back(stateAt(replay, moment));
            for (std::size_t seen = states.size(); seen-- > 0;)
                RC_ASSERT(bool(stateAt(replay, seen * stride) == states[seen]));
        }));
    }

    void everyStepOfALargerTableIsTold()
    {
        QFETCH_GLOBAL(QString, line);
        const LearnerSpec spec = LearnerSpec::parse(line.toStdString());
        const Abilities abilities = spec.learner().abilities;
        const Dataset data = randomTable(5, {.rows = 400,
                                             .numericColumns = abilities.numericAttributes ? 3U : 0U,
                                             .nominalColumns = 3,
                                             .classes = std::min<std::size_t>(abilities.mostClasses, 3),
                                             .missingShare = abilities.missingValues ? 0.05 : 0});
        const Replay replay(record(spec, data));
        QVERIFY(endsInTheModel(replay));
        for (std::size_t moment = 0; moment < replay.size(); ++moment) {
            const Narration told = narrate(replay, moment, {.hidesAnswer = moment % 2 == 0});
            QVERIFY(!told.title.empty() && !told.text.empty());
            QVERIFY(!told.question || told.question->answer < told.question->choices.size());
            QVERIFY(moment + 1 == replay.size() || (replay.endOfPart(moment) > moment &&
                                                    replay.endOfPart(moment) <= replay.endOfPhase(moment)));
        }
    }
};

COPPICE_TEST(ReplayTest)

} // namespace coppice::testing

#include "replay_test.moc"
