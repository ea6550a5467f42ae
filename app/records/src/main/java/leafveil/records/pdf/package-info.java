/** A4 pages of text, pictures and plain shapes. */
package leafveil.records.pdf;
