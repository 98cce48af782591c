#include "widgets/tree/tree_scene.h"

#include "core/model/formula_wording.h"
#include "core/model/wording.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/text_ruler.h"

#include <QCoreApplication>
#include <QFontMetricsF>
#include <QHash>
#include <QStringList>

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

constexpr double widestTitle = 210;
constexpr double widestBranch = 104;

QFont fontOfSize(QFont font, int pixels, QFont::Weight weight)
{
    font.setPixelSize(pixels);
    font.setWeight(weight);
    // Widths then scale exactly with the zoom.
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setKerning(false);
    return font;
}

class SceneText {
    Q_DECLARE_TR_FUNCTIONS(coppice::TreeScene)
};

} // namespace

QString TreeScene::titleOf(NodeIndex node, bool asLeaf) const
{
    const Node &own = tree()[node];
    if (holdsValue(node))
        return toQt(
            signedText(m_model->as<AlternatingTree>()->predictions[static_cast<std::size_t>(own.id)].value));
    std::string text = asLeaf || own.isLeaf() ? predictionText(*m_model->tree(), node, m_model->schema())
                                              : subjectText(own.test().branches().front(), m_model->schema());
    if (!own.annotation.name().empty())
        text = std::string(own.annotation.name()) + ": " + text;
    return oneLine(text);
}

QString TreeScene::detailOf(NodeIndex node, bool asLeaf, const TreeOverlay &overlay) const
{
    const Node &own = tree()[node];
    if (const auto *alternating = m_model->as<AlternatingTree>())
        return holdsValue(node) ? rowsText(own.weight)
                                : SceneText::tr("test %1").arg(static_cast<std::size_t>(own.id) -
                                                               alternating->predictions.size() + 1);
    if (own.weight <= 0)
        return SceneText::tr("no rows");
    if (!overlay.survival.empty() && !asLeaf)
        return SceneText::tr("survives in %1").arg(toQt(percentText(overlay.survival[node], 0)));
    if (overlay.tests && !m_model->schema().hasNominalClass())
        return SceneText::tr("%1, off by %2")
            .arg(rowsText(own.weight), toQt(exactText(roundToDigits(overlay.tests->errors[node], 3))));
    const double trainingErrors = asLeaf && !own.formula ? own.errors() : 0;
    const double errors = overlay.tests ? overlay.tests->errors[node] : trainingErrors;
    return errors < 0.005 ? rowsText(own.weight)
                          : SceneText::tr("%1, %2 wrong").arg(rowsText(own.weight), countText(errors));
}

std::string TreeScene::branchOf(NodeIndex node) const
{
    const bool isTestOfValue = node != Tree::root && holdsValue(tree()[node].parent);
    return node == Tree::root || isTestOfValue ? std::string()
                                               : branchText(tree().conditionOf(node), m_model->schema());
}

double TreeScene::answerAt(NodeIndex node) const
{
    if (const auto *alternating = m_model->as<AlternatingTree>())
        return holdsValue(node)
                   ? static_cast<double>(
                         alternating->predictions[static_cast<std::size_t>(tree()[node].id)].value > 0)
                   : missingValue;
    return m_model->tree()->answerAt(node);
}

TreeScene::TreeScene(std::shared_ptr<const Model> model, const QFont &font, const Task &task,
                     std::vector<NodeLook> looks, const TreeOverlay &overlay)
    : m_model(std::move(model)),
      m_titleFont(fontOfSize(font, 13, QFont::DemiBold)),
      m_branchFont(fontOfSize(font, 12, QFont::Normal)),
      m_detailFont(fontOfSize(font, 11, QFont::Normal)),
      m_looks(std::move(looks))
{
    if (const auto *alternating = m_model->as<AlternatingTree>())
        m_drawn = alternating->shape();
    if (overlay.tests) {
        m_drawn = overlay.tests->counted;
        m_flagged = overlay.tests->failing;
    }
    for (NodeIndex node = 0; node < overlay.survival.size(); ++node)
        if (!tree()[node].isLeaf() && overlay.survival[node] < 0.5)
            m_flagged.push_back(node);
    m_captions.resize(tree().size());
    TextRuler titles(m_titleFont);
    TextRuler branches(m_branchFont);
    TextRuler details(m_detailFont);
    for (NodeIndex node = 0; node < tree().size(); ++node) {
        task.checkpoint();
        NodeCaption &caption = m_captions[node];
        caption.title = titles.fitted(titleOf(node, showsLeaf(node)), widestTitle);
        caption.detail = detailOf(node, showsLeaf(node), overlay);
        double least = titles.widthOf(caption.title);
        if (isStaged() && m_model->tree() != nullptr)
            least = std::max({least, std::min(titles.widthOf(titleOf(node, !showsLeaf(node))), widestTitle),
                              details.widthOf(detailOf(node, true, overlay))});
        if (lookOf(node) == NodeLook::Undecided)
            caption.title = "?";
        const auto widthWith = [&](const QString &detail) {
            const Node &own = tree()[node];
            const double handle =
                (own.isLeaf() ? 0 : 3) + (own.isProtected() || !own.annotation.note().empty() ? 5 : 0);
            return std::ceil(std::max(least, details.widthOf(detail)) + 2 * padding + handle);
        };
        caption.width = widthWith(caption.detail);
        if (!tree()[node].isLeaf()) {
            caption.foldedDetail =
                isStaged() ? caption.detail
                           : SceneText::tr("%1, %2 leaves")
                                 .arg(caption.detail, countText(static_cast<double>(tree().leafCount(node))));
            caption.foldedWidth = widthWith(caption.foldedDetail);
        }
        const std::string branch = branchOf(node);
        if (branch.empty())
            continue;
        const QStringList lines = branches.linesOf(oneLine(branch), widestBranch);
        caption.branch = lines.join('\n');
        caption.branchSize = {
            std::ceil(std::max(branches.widthOf(lines.front()), branches.widthOf(lines.back()))) + 8,
            3 + 14.5 * static_cast<double>(lines.size())};
    }
}

std::vector<NodeIndex> TreeScene::search(const QString &text) const
{
    // Names are matched in the schema, since captions may be shortened.
    const Schema &schema = m_model->schema();
    const auto mentions = [&](std::string_view name) {
        return toQt(name).contains(text, Qt::CaseInsensitive);
    };
    std::vector<bool> columnMatches(schema.size());
    for (ColumnIndex column = 0; column < schema.size(); ++column)
        columnMatches[column] = mentions(schema[column].name);
    const auto branchMatches = [&](NodeIndex node) {
        const QString &shown = m_captions[node].branch;
        const bool isReshaped = shown.contains('\n') || shown.contains(u'…');
        return isReshaped ? mentions(branchOf(node)) : shown.contains(text, Qt::CaseInsensitive);
    };
    std::vector<NodeIndex> found;
    for (NodeIndex node = 0; node < tree().size() && !text.isEmpty(); ++node) {
        const bool titleMatches =
            tree()[node].isLeaf() || holdsValue(node) || tree()[node].test().spansColumns()
                ? m_captions[node].title.contains(text, Qt::CaseInsensitive)
                : columnMatches[tree()[node].test().column()];
        if (titleMatches || branchMatches(node))
            found.push_back(node);
    }
    return found;
}

QString TreeScene::describe(NodeIndex node) const
{
    QStringList lines;
    if (!branchOf(node).empty())
        lines << oneLine(conditionText(tree().conditionOf(node), m_model->schema(), Symbols::Typeset));
    if (const std::string_view note = tree()[node].annotation.note(); !note.empty())
        lines << toQt(note);
    if (lookOf(node) == NodeLook::Undecided)
        return (lines << m_captions[node].detail).join('\n');
    const QString sentence = showsLeaf(node) ? SceneText::tr("Predicts %1") : SceneText::tr("Tests %1");
    lines << (holdsValue(node) ? SceneText::tr("Adds %1") : sentence).arg(titleOf(node, showsLeaf(node)))
          << (tree()[node].isLeaf() ? m_captions[node].detail : m_captions[node].foldedDetail);
    return lines.join('\n');
}

} // namespace coppice
