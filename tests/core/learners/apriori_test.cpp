#include "core/io/model_file.h"
#include "core/model/wording.h"
#include "support/command_line.h"
#include "support/tables.h"

namespace coppice::testing {

class AprioriTest : public QObject {
    Q_OBJECT

    /// The support in rows, the cycles, the sets of each size, and the first rule with its counts.
    static std::string summaryOf(const std::string &options, const Dataset &data)
    {
        const Model model = learn("Apriori " + options, data);
        const Associations &found = *model.associations();
        std::string text = weightText(found.leastWeight) + " in " + std::to_string(found.cycles) + ":";
        for (const ItemSets &level : found.levels)
            text += " " + std::to_string(level.size());
        const auto &[premise, consequent, rows] = found.rules.front();
        return text + "; " + itemsText(premise, found, data.schema()) + " => " +
               itemsText(consequent, found, data.schema()) + " " + weightText(rows.premise) + "/" +
               weightText(rows.both);
    }

private slots:
    void weatherGivesWekasRules()
    {
        const Dataset data = sample("weather");
        COMPARE_TEXT(summaryOf("-N 10 -T 0 -C 0.9 -D 0.05 -U 1.0 -M 0.1 -S -1.0 -c -1", data),
                     "2 in 17: 12 47 39 6; outlook = overcast => play = yes 4/4");
        COMPARE_TEXT(summaryOf("-A", data), "2 in 18: 17 27 6; outlook = overcast => play = yes 4/4");
        COMPARE_TEXT(summaryOf("-T 1 -N 4", data), "6 in 11: 6 2; humidity = normal => play = yes 7/6");
        COMPARE_TEXT(summaryOf("-Z -N 3", data),
                     "2 in 17: 7 14 4; temperature = cool => humidity = normal 4/4");
        QCOMPARE(learn("Apriori -N 1000", data).size(), 336U);
        QCOMPARE(learn("Apriori -N 1000 -A", data).size(), 20U);
        QVERIFY(loadModel(COPPICE_SOURCE_DIR "/tests/stored/model-1-associations.json").body() ==
                learn("Apriori", data).body());
    }

    void supermarketGivesWekasRules()
    {
        const Dataset data = sample("supermarket");
        COMPARE_TEXT(summaryOf("-T lift -N 2", data),
                     "2313 in 10: 10 2; bread and cake = t => milk-cream = t 3330/2337");
        QVERIFY(summaryOf("-A -C 0.8 -N 2", data).starts_with("463 in 18: 72 429 843 726 240 9;"));
        const Model model = learn("Apriori", data);
        std::vector<double> counts;
        for (const AssociationRule &rule : model.associations()->rules)
            counts.push_back(rule.rows.both);
        QCOMPARE(counts, (std::vector<double>{723, 696, 705, 746, 779, 725, 701, 866, 757, 877}));
        COMPARE_WITHIN(model.associations()->rules.front().rows.conviction(), 3.35, 0.005);
    }

    void basketsMayBeSparseOrTicked()
    {
        const Dataset ticked =
            fromArff("@relation r\n@attribute tea numeric\n@attribute milk numeric\n@attribute jam "
                     "numeric\n@data\n{0 1,1 1}\n{0 1,1 1}\n{1 1}\n{2 1}\n");
        QVERIFY(summaryOf("-N 1", ticked).ends_with("tea = 1 => milk = 1 2/2"));
        const Dataset labelled =
            fromArff("@relation r\n@attribute tea {f,t}\n@attribute milk {f,t}\n@attribute jam "
                     "{f,t}\n@data\n{0 t,1 t}\n{0 t,1 t}\n{1 t}\n{2 t}\n");
        QVERIFY(summaryOf("-Z -N 1", labelled).ends_with("tea = t => milk = t 2/2"));
    }

    void aSearchThatWouldExhaustMemoryStops()
    {
        std::string line = "x";
        std::string header = "c0";
        for (int column = 1; column < 400; ++column) {
            line += ",x";
            header += ",c" + std::to_string(column);
        }
        VERIFY_MENTIONS(
            errorOf([&] { learn("Apriori", fromCsv(header + "\n" + line + "\n" + line + "\n")); }),
            "would not fit in memory");
    }

    void theCommandLineAssociatesAndDoesNotEvaluate()
    {
        const QJsonObject json = cli({"associate", "sample:weather", "--json", "--item-sets"}).json();
        QCOMPARE(json["rules"].toArray().size(), 10);
        QCOMPARE(json["itemSets"].toArray().size(), 104);
        QCOMPARE(cli({"evaluate", "sample:weather", "-l", "Apriori"}).status, 2);
        QCOMPARE(cli({"associate", "sample:weather", "-l", "J48"}).status, 2);
        VERIFY_MENTIONS(cli({"associate", "sample:iris"}).err, "Discretize");
    }
};

COPPICE_TEST(AprioriTest)

} // namespace coppice::testing

#include "apriori_test.moc"
