/** From a photo to a typed result. Start at {@link leafveil.sdk.diagnosis.DiagnosisService}. */
package leafveil.sdk.diagnosis;
