#include "core/io/predictions.h"
#include "core/io/table_writer.h"
#include "support/tables.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace coppice::testing {

/// Tables of several blocks, so that ThreadSanitizer has something to see.
class FileThreadsTest : public QObject {
    Q_OBJECT

    static Dataset longTable()
    {
        return randomTable(1, {.rows = 40'000, .distinctNumbers = 5000, .missingShare = 0.05});
    }

    static std::string withThreads(int threads, const std::function<std::string()> &work)
    {
        const tbb::global_control control(tbb::global_control::max_allowed_parallelism, threads);
        return tbb::task_arena(threads).execute(work);
    }

private slots:
    void threadsChangeNoTable()
    {
        const Dataset data = longTable();
        for (const auto &format : {std::pair("t.csv", TableFormat::Csv), {"t.arff", TableFormat::Arff}}) {
            const auto roundTrip = [&] {
                return dump(parseTable(format.first, tableToText(data, format.second)).data);
            };
            QVERIFY(withThreads(5, roundTrip) == withThreads(1, roundTrip));
        }
    }

    void threadsChangeNoPrediction()
    {
        const Scratch scratch;
        const std::string path = scratch.write("t.csv", tableToText(longTable(), TableFormat::Csv));
        for (const char *learner : {"RandomForest -I 3", "PART", "IBk"}) {
            const auto predict = [&] {
                // A new model each time, since some index themselves when they are first asked.
                const Model model = learn(learner, randomTable(1, {.distinctNumbers = 5000}));
                std::string lines;
                writePredictions(model, path, {}, {}, [&](std::string_view text) { lines += text; });
                return lines;
            };
            QVERIFY(withThreads(5, predict) == withThreads(1, predict));
        }
    }
};

COPPICE_TEST(FileThreadsTest)

} // namespace coppice::testing

#include "threads_test.moc"
