#include "fuzz/targets.h"
#include "support/tables.h"

namespace coppice::testing {

class FuzzTargetsTest : public QObject {
    Q_OBJECT

private slots:
    /// From a seed that is refused, the fuzzer would reach little.
    void everySeedIsAccepted()
    {
        for (const fuzzing::Target &target : fuzzing::allTargets()) {
            const std::vector<std::string> seeds = target.seeds();
            QVERIFY(!seeds.empty());
            for (const std::string &seed : seeds)
                COMPARE_TEXT(errorOf([&] { target.run(seed); }), "no error");
        }
    }

    void anEmptyInputIsRefusedByName()
    {
        for (const fuzzing::Target &target : fuzzing::allTargets())
            VERIFY_MENTIONS(errorOf([&] { target.run(""); }), "input");
    }
};

COPPICE_TEST(FuzzTargetsTest)

} // namespace coppice::testing

#include "fuzz_targets_test.moc"
