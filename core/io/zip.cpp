#include "core/io/zip.h"

#include "core/io/read_options.h"
#include "core/io/save_device.h"

#include <quazip/quazip.h>
#include <quazip/quazipfile.h>

namespace coppice {
namespace {

std::size_t mostUnpackedFrom(std::size_t packed)
{
    return std::max(packed * limits::zipExpansion, limits::bytesInCell);
}

} // namespace

ZipReader::ZipReader(std::string fileName, std::string bytes)
    : m_fileName(std::move(fileName)), m_bytes(std::move(bytes))
{
    m_buffer.setData(QByteArray::fromRawData(m_bytes.data(), std::ssize(m_bytes)));
    m_zip = std::make_unique<QuaZip>(&m_buffer);
    if (!m_zip->open(QuaZip::mdUnzip))
        failAsDamaged();
}

ZipReader::~ZipReader() = default;

bool ZipReader::has(const QString &entry) const
{
    return m_zip->setCurrentFile(entry, QuaZip::csInsensitive);
}

void ZipReader::stream(const QString &entry, const std::function<void(QIODevice &, qint64)> &read) const
{
    QuaZipFileInfo64 info;
    if (!has(entry) || !m_zip->getCurrentFileInfo(&info))
        failAsDamaged();
    // No entry yields more than it declares, and none is packed into more than the whole archive.
    const std::size_t packed = std::min<std::size_t>(info.compressedSize, m_bytes.size());
    if (info.uncompressedSize > std::min(mostUnpackedFrom(packed), limits::bytesInZipEntry))
        failAsTooLarge();
    countUnpacked(info.uncompressedSize);
    QuaZipFile file(m_zip.get());
    if (!file.open(QIODevice::ReadOnly))
        failAsDamaged();
    read(file, static_cast<qint64>(info.uncompressedSize));
    file.close();
    if (file.getZipError() != UNZ_OK)
        failAsDamaged();
}

void ZipReader::countUnpacked(std::size_t bytes) const
{
    m_unpacked += bytes;
    if (m_unpacked > mostUnpackedFrom(m_bytes.size()))
        failAsTooLarge();
}

void ZipReader::failAsTooLarge() const
{
    throw ReadError(m_fileName +
                    " would unpack to far more than a table of its size does, which is past the limit.");
}

void ZipReader::failAsDamaged() const
{
    throw ReadError(m_fileName + " is damaged or cut short.");
}

ZipWriter::ZipWriter(QIODevice &device) : m_zip(std::make_unique<QuaZip>(&device))
{
    m_zip->setAutoClose(false);
    m_zip->setZip64Enabled(true);
    if (!m_zip->open(QuaZip::mdCreate))
        throw WriteFailed();
}

ZipWriter::~ZipWriter() = default;

void ZipWriter::add(const QString &entry, bool compresses, const std::function<void(QIODevice &)> &write)
{
    QuaZipFile file(m_zip.get());
    QuaZipNewInfo info(entry);
    info.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
    if (!file.open(QIODevice::WriteOnly, info, nullptr, 0, compresses ? Z_DEFLATED : 0,
                   compresses ? Z_BEST_SPEED : 0))
        throw WriteFailed();
    write(file);
    file.close();
    if (file.getZipError() != ZIP_OK)
        throw WriteFailed();
}

void ZipWriter::finish()
{
    m_zip->close();
    if (m_zip->getZipError() != ZIP_OK)
        throw WriteFailed();
}

} // namespace coppice
