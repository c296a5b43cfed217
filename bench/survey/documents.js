// The files that the survey's apps open.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';

const lines = Array.from({ length: 60 }, (_, index) => `Line ${index + 1} of the notes`);

function pdfOf(pages) {
  const text = `BT /F1 12 Tf 60 760 Td ${lines
    .slice(0, 30)
    .map((line) => `(${line}) Tj 0 -20 Td`)
    .join(' ')} ET`;
  const kids = Array.from({ length: pages }, (_, index) => `${5 + index} 0 R`);
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages} /Kids [${kids.join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    `<< /Length ${text.length} >>\nstream\n${text}\nendstream`,
    ...kids.map(
      () =>
        '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F1 3 0 R >> >> /Contents 4 0 R >>',
    ),
  ];
  let pdf = '%PDF-1.4\n';
  const entries = objects.map((object, index) => {
    const entry = `${String(pdf.length).padStart(10, '0')} 00000 n \n`;
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return entry;
  });
  const size = objects.length + 1;
  return `${pdf}xref\n0 ${size}\n0000000000 65535 f \n${entries.join('')}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${pdf.length}\n%%EOF\n`;
}

export async function writeDocuments(folder) {
  const drawing =
    '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><circle cx="90" cy="90" r="60" fill="teal"/></svg>';
  const files = {
    'notes.txt': lines.join('\n'),
    'table.csv': lines.map((line, index) => `${line},${index}`).join('\n'),
    'page.html': `<html><head><title>Notes</title></head><body><h1>Notes</h1><p>${lines.join('</p><p>')}</p></body></html>`,
    'drawing.svg': drawing,
    'picture.png': await sharp(Buffer.from(drawing)).png().toBuffer(),
    'book.pdf': pdfOf(12),
  };
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
}
