// Has Microsoft SEAL decrypt what SealExchange wrote, and encrypt for us in turn. See docs/testing.md.
// Usage: node vectors.mjs FOLDER, where FOLDER holds SealExchange's files and an install of node-seal.
import { RAW, given, record, seal, sha256, withWords, wordsOf, writeResource, writeVerdict } from "./oracle.mjs";

const DEGREE = 4096;
const MESSAGE_BITS = 24n;

const primes = [...new BigUint64Array(new Uint8Array(given("primes")).buffer)];
record("maxBits", seal.CoeffModulus.MaxBitCount(DEGREE, seal.SecLevelType.tc128));

// SEAL keeps its last prime for key switching, so it takes a third for ciphertexts to have both.
const [spare] = seal.jsArrayFromVecModulus(seal.CoeffModulus.Create(DEGREE, Int32Array.of(40)));
const parameters = new seal.EncryptionParameters(seal.SchemeType.bfv);
parameters.setPolyModulusDegree(DEGREE);
parameters.setCoeffModulus(seal.vecFromArrayModulus([...primes, spare].map((prime) => new seal.Modulus(prime))));
parameters.setPlainModulus(new seal.Modulus(1n << MESSAGE_BITS));
const context = new seal.SEALContext(parameters, true, seal.SecLevelType.none);
const evaluator = new seal.Evaluator(context);

const plaintext = (name) => withWords(context, new seal.Plaintext(DEGREE), given(name));

const keyPolynomial = plaintext("key");
evaluator.plainTransformToNttInplace(keyPolynomial, context.keyParmsId());
const key = new seal.SecretKey();
key.loadFromArray(context, keyPolynomial.saveToArray(RAW));
const encryptor = new seal.Encryptor(context, new seal.KeyGenerator(context, key).createPublicKey());
const decryptor = new seal.Decryptor(context, key);

const fresh = new seal.Ciphertext();
encryptor.encrypt(plaintext("message"), fresh);
const product = new seal.Ciphertext();
evaluator.multiplyPlain(fresh, plaintext("factor"), product);
writeResource("bfv/seal-fresh.bin", wordsOf(fresh, 4 * DEGREE));
writeResource("bfv/seal-product.bin", wordsOf(product, 4 * DEGREE));

for (const name of ["fresh", "product", "reply"]) {
  const ours = withWords(context, fresh.copy(), given(name));
  const decrypted = new seal.Plaintext();
  decryptor.decrypt(ours, decrypted);
  decrypted.resize(DEGREE);
  record(`decrypted.${name}`, sha256(wordsOf(decrypted, DEGREE)));
}
writeVerdict("bfv", "vectors.mjs");
