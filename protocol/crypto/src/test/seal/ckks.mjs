// Has Microsoft SEAL decrypt what CkksExchange wrote, and do the same arithmetic itself. See docs/testing.md.
// Usage: node ckks.mjs FOLDER, where FOLDER holds CkksExchange's files and an install of node-seal.
import { given, record, seal, withWords, wordsOf, writeVerdict } from "./oracle.mjs";

const DEGREE = 8192;
const SLOTS = 16;
const facts = JSON.parse(given("ckks-facts"));

const contextOf = (scheme) => {
  const parameters = new seal.EncryptionParameters(scheme);
  parameters.setPolyModulusDegree(DEGREE);
  parameters.setCoeffModulus(seal.vecFromArrayModulus(facts.primes.map((prime) => new seal.Modulus(BigInt(prime)))));
  if (scheme === seal.SchemeType.bfv) parameters.setPlainModulus(new seal.Modulus(4n));
  return new seal.SEALContext(parameters, true, seal.SecLevelType.tc128);
};
const context = contextOf(seal.SchemeType.ckks);
record("secure", context.parametersSet());

// Only BFV takes a polynomial by its coefficients, so that is where the key is transformed.
const bfv = contextOf(seal.SchemeType.bfv);
const polynomial = withWords(bfv, new seal.Plaintext(DEGREE), given("ckks-key"));
new seal.Evaluator(bfv).plainTransformToNttInplace(polynomial, bfv.keyParmsId());
const key = withWords(context, new seal.KeyGenerator(context).secretKey(), wordsOf(polynomial, facts.primes.length * DEGREE));

const keys = new seal.KeyGenerator(context, key);
const evaluator = new seal.Evaluator(context);
const encoder = new seal.CKKSEncoder(context);
const encoded = (values) => {
  const plain = new seal.Plaintext();
  encoder.encode(Float64Array.from({ length: DEGREE / 2 }, (_, i) => values[i % SLOTS]), facts.scales.first, plain);
  return plain;
};

const ours = (name) => {
  const words = given(`ckks-${name}`);
  const vector = new seal.Ciphertext();
  new seal.Encryptor(context, keys.createPublicKey()).encrypt(encoded(facts.factors), vector);
  while (16 * DEGREE * vector.coeffModulusSize() > words.length) evaluator.rescaleToNextInplace(vector);
  evaluator.cipherTransformFromNttInplace(vector);
  withWords(context, vector, words).setScale(facts.scales[name]);
  evaluator.cipherTransformToNttInplace(vector);
  return vector;
};

// The last copy of the slots, which shows that they repeat.
const report = (name, vector) => {
  const plain = new seal.Plaintext();
  new seal.Decryptor(context, key).decrypt(vector, plain);
  record(name, Array.from(encoder.decodeFloat64(plain).slice(-SLOTS), (value) => value.toFixed(7)).join(","));
};

const [first, second] = [ours("first"), ours("second")];
report("ours.first", first);
for (const name of ["product", "weighted", "rotated"]) report(`ours.${name}`, ours(name));

const result = new seal.Ciphertext();
evaluator.multiply(first, second, result);
evaluator.relinearizeInplace(result, keys.createRelinKeys());
evaluator.rescaleToNextInplace(result);
report("seals.product", result);
evaluator.multiplyPlain(first, encoded(facts.factors), result);
evaluator.rescaleToNextInplace(result);
report("seals.weighted", result);
evaluator.rotateVector(first, 1, keys.createGaloisKeys(), result);
report("seals.rotated", result);
writeVerdict("ckks", "ckks.mjs");
