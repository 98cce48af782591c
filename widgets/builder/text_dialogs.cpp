#include "widgets/builder/text_dialogs.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QDialog>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QVBoxLayout>

namespace coppice {
namespace {

class DialogText {
    Q_DECLARE_TR_FUNCTIONS(coppice::TextDialogs)
};

} // namespace

std::optional<Annotation> askForAnnotation(QWidget *parent, const Annotation &before)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(DialogText::tr("Name and Note"));
    auto *name = named(new QLineEdit(toQt(before.name())), "nodeName", DialogText::tr("Name"));
    auto *note = named(new QPlainTextEdit(toQt(before.note())), "nodeNote", DialogText::tr("Note"));
    note->setTabChangesFocus(true);
    auto *layout = new QFormLayout(&dialog);
    layout->addRow(DialogText::tr("&Name"), name);
    layout->addRow(DialogText::tr("No&te"), note);
    layout->addRow(makeDialogButtons(dialog));
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return Annotation(name->text().trimmed().toStdString(), note->toPlainText().trimmed().toStdString());
}

std::optional<QString> askForTreeText(QWidget *parent, const QString &before, const QString &fault)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(DialogText::tr("Type or Paste a Tree"));
    dialog.resize(600, 420);
    auto *text = named(new QPlainTextEdit(before), "treeText", DialogText::tr("The tree"));
    text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    text->setLineWrapMode(QPlainTextEdit::NoWrap);
    text->setTabChangesFocus(true);
    text->setPlaceholderText(
        "outlook = sunny\n|   humidity <= 75\n|   humidity > 75\noutlook = overcast\noutlook = rainy");
    QLabel *message = makeLabel(TextRole::Heading, fault, "treeTextFault");
    auto *layout = new QVBoxLayout(&dialog);
    layout->addWidget(makeLabel(
        TextRole::Muted,
        DialogText::tr("A line for each branch, with a | for each level. J48's output from Weka pastes as it "
                       "is. The tests are kept, and the leaves are fitted to the table.")));
    layout->addWidget(text);
    layout->addWidget(message);
    layout->addWidget(makeDialogButtons(dialog));
    message->setVisible(!fault.isEmpty());
    return dialog.exec() == QDialog::Accepted ? std::optional(text->toPlainText()) : std::nullopt;
}

} // namespace coppice
