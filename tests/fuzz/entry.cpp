// What libFuzzer calls. COPPICE_FUZZ_TARGET names the target; without it, they are listed. If the last
// argument is a folder, the seeds are put in it.

#include "core/io/files.h"
#include "fuzz/json_mutation.h"
#include "fuzz/parts.h"
#include "fuzz/targets.h"
#include "fuzz/uses.h"

#include <QByteArray>

#include <tbb/global_control.h>

#include <iostream>

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's own signatures.
extern "C" std::size_t LLVMFuzzerMutate(char *data, std::size_t size, std::size_t room);

namespace coppice::fuzzing {
namespace {

const Target *chosenTarget = nullptr;

void mutateText(std::string &text)
{
    const std::size_t size = text.size();
    text.resize(size + 32);
    text.resize(LLVMFuzzerMutate(text.data(), size, text.size()));
}

/// Changes a few bytes of the cells that follow a project's JSON, whose number must stay the same.
void mutateCells(std::span<char> cells, unsigned seed)
{
    constexpr std::size_t stretch = 8;
    const std::span<char> changed = cells.subspan(seed % (cells.size() - stretch), stretch);
    LLVMFuzzerMutate(changed.data(), stretch, stretch);
}

/// The input with its first part changed as JSON, with values from a seed or from itself.
std::optional<std::string> mutatedAsJson(std::string_view input, unsigned seed)
{
    static const std::vector<std::string> donors = chosenTarget->seeds();
    const std::string_view json = partsOf(input, 2).front();
    const std::string_view donor =
        seed % 2 == 0 ? json : partsOf(donors[seed / 2 % donors.size()], 2).front();
    const auto changed = mutatedJson(json, donor, seed, mutateText);
    return changed ? std::optional(*changed + std::string(input.substr(json.size()))) : std::nullopt;
}

} // namespace

extern "C" Q_DECL_EXPORT int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    // One thread, so that an input always takes the same path.
    static const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    const auto targets = allTargets();
    const auto named =
        std::ranges::find(targets, qgetenv("COPPICE_FUZZ_TARGET").toStdString(), &Target::name);
    if (named == targets.end()) {
        for (const Target &target : targets)
            std::cout << target.name << std::endl; // NOLINT(performance-avoid-endl): nothing flushes later.
        std::_Exit(qEnvironmentVariableIsSet("COPPICE_FUZZ_TARGET") ? 2 : 0);
    }
    chosenTarget = &*named;
    if (const std::filesystem::path corpus = (*argv)[*argc - 1]; std::filesystem::is_directory(corpus))
        for (std::size_t number = 0; const std::string &seed : chosenTarget->seeds())
            writeFile(corpus / ("seed-" + std::to_string(++number)), seed);
    return 0;
}

extern "C" Q_DECL_EXPORT int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    unlessRefused([&] { chosenTarget->run({data, size}); });
    return 0;
}

extern "C" Q_DECL_EXPORT std::size_t LLVMFuzzerCustomMutator(char *data, std::size_t size, std::size_t room,
                                                             unsigned seed)
{
    if (const std::size_t cells = partsOf({data, size}, 2).back().size();
        chosenTarget->isJson && cells > 16 && seed % 3 == 0) {
        mutateCells({data + size - cells, cells}, seed / 3);
        return size;
    }
    const auto changed =
        chosenTarget->isJson && seed % 5 != 0 ? mutatedAsJson({data, size}, seed) : std::nullopt;
    return changed && changed->size() <= room ? changed->copy(data, room)
                                              : LLVMFuzzerMutate(data, size, room);
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)

} // namespace coppice::fuzzing
